/** Keeps one line of a terminal up to date, once a run has gone on long enough to need it. */
export function progressLine() {
  let due = performance.now() + 500;
  const write = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  return {
    show(text: string): void {
      if (performance.now() < due) return;
      due = performance.now() + 100;
      write(text);
    },
    clear: () => void write(""),
  };
}

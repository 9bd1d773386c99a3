/** In ms: when to speak first, and how often. A terminal has one line rewritten, and a log gets a line each time. */
const PACES = { terminal: { first: 500, later: 100 }, log: { first: 10_000, later: 10_000 } };

/** Tells how far a run has come, once it has gone on long enough to need it. */
export function progressLine(stream: Pick<NodeJS.WriteStream, "isTTY" | "write"> = process.stderr) {
  const pace = PACES[stream.isTTY ? "terminal" : "log"];
  let due = performance.now() + pace.first;
  return {
    show(text: string): void {
      if (performance.now() < due) return;
      due = performance.now() + pace.later;
      stream.write(stream.isTTY ? `\r\x1b[K${text}` : `${text}\n`);
    },
    clear(): void {
      if (stream.isTTY) stream.write("\r\x1b[K");
    },
  };
}

/** A write to local storage reaches other tabs a moment after it is made. */
const travelTime = 100;

/** Waits until no other tab holds this name, and resolves to what lets go of it. Where locks are refused, none waits. */
export function lock(name: string): Promise<() => void> {
  return new Promise((granted) => {
    const hold = () => new Promise((release) => granted(() => setTimeout(release, travelTime)));
    void (navigator.locks?.request(name, hold).catch(hold) ?? hold());
  });
}

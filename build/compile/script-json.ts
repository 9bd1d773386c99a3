/** JSON for a script element. With no "<" left in it, nothing can end that element; and ASCII survives any editor. */
export const scriptJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[<\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

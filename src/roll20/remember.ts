/** Wraps `make` so that it is not run again for any of the last `count` texts. */
export function rememberLast<Made extends object>(count: number, make: (text: string) => Made): (text: string) => Made {
  const known = new Map<string, Made>();
  return (text) => {
    const made = known.get(text) ?? make(text);
    known.delete(text);
    known.set(text, made);
    if (known.size > count) known.delete(known.keys().next().value as string);
    return made;
  };
}

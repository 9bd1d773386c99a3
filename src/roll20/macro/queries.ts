import { decodeEntities } from "./entities.ts";

/** A `?{...}` question. With no `options` it takes free text. */
export interface Query {
  prompt: string;
  /** What the dialog starts with: the stated default, or the first option's value. */
  initial: string;
  options: { label: string; value: string }[];
}

/** Reads what stands between the braces. Each level of query takes one layer of entities off, which is how queries nest. */
export function readQuery(inside: string): Query {
  const [prompt = "", ...choices] = inside.split("|");
  const options = choices.map((choice) => {
    const comma = choice.indexOf(",");
    const label = comma < 0 ? choice : choice.slice(0, comma);
    return { label: decodeEntities(label).trim(), value: decodeEntities(choice.slice(comma + 1)) };
  });
  const question = decodeEntities(prompt).trim();
  if (options.length > 1) return { prompt: question, initial: options[0]?.value ?? "", options };
  return { prompt: question, initial: decodeEntities(choices[0] ?? ""), options: [] };
}

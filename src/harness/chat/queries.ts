import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import { readQuery } from "../../roll20/macro/queries.ts";
import { withoutSlots, withoutTagMarks } from "./rich-text.ts";
import type { ChatHost, Query } from "./types.ts";

const maxQueries = 999;
const queryPattern = /\?\{([^}]*)(\})?/;

/** An option may be picked by its value or by its label. */
function chosen({ prompt, options }: Query, answer: string): string {
  if (options.length === 0) return answer;
  const option =
    options.find(({ value }) => value === answer) ??
    options.find(({ label, value }) => label === answer.trim() || value.trim() === answer.trim());
  if (option) return option.value;
  const labels = options.map(({ label }) => quote(label)).join(", ");
  throw new RollError("script", `The query ${quote(prompt)} has no option ${quote(answer)}. It offers ${labels}.`);
}

export async function askOnce(query: Query, host: ChatHost): Promise<string | null> {
  const answer = await host.ask(query);
  return answer === null ? null : chosen(query, answer);
}

/** Asks each distinct prompt once, left to right. Resolves to null if the player cancels and that drops the roll. */
export async function answerQueries(source: string, host: ChatHost, dropOnCancel: boolean): Promise<string | null> {
  const answers = new Map<string, string>();
  let text = source;
  for (let count = 0, match = queryPattern.exec(text); match?.[2]; count++, match = queryPattern.exec(text)) {
    const query = readQuery(withoutTagMarks(match[1] ?? ""));
    if (count >= maxQueries) throw new RollError("limit", `The query ${quote(query.prompt)} keeps asking itself.`);
    if (!answers.has(query.prompt)) {
      const answer = await askOnce(query, host);
      if (answer === null && dropOnCancel) return null;
      answers.set(query.prompt, withoutSlots(answer ?? ""));
    }
    text = text.slice(0, match.index) + answers.get(query.prompt) + text.slice(match.index + match[0].length);
  }
  return text;
}

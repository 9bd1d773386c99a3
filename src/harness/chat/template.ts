import { type Outcome, parseTemplate, readCall, type Token, templateTests } from "../../roll20/template.ts";
import { hasDie, type Roll } from "../dice/roll.ts";
import { type Rich, slot } from "./rich-text.ts";

/** A template field, ready to show. `total` is its first roll's, or the value computed for it. */
export interface CardField {
  key: string;
  label: Rich;
  value: Rich;
  isEmpty: boolean;
  roll: Roll | undefined;
  total: number | undefined;
}

const outcomeOf = ({ roll, total = Number.NaN }: CardField): Outcome => ({
  total,
  crit: roll !== undefined && hasDie(roll, "crit"),
  fumble: roll !== undefined && hasDie(roll, "fumble"),
});

export const defaultTemplate =
  "<table><caption>{{name}}</caption>{{#allprops() name}}<tr><td>{{key}}</td><td>{{value}}</td></tr>{{/allprops() name}}</table>";

/**
 * Runs a template's logic. Values stay out of the HTML that comes back, where slot N stands for `values[N]`, so that
 * no value is ever parsed as markup.
 */
export function fillTemplate(
  source: string,
  fields: CardField[],
  ignoreCase: boolean,
): { html: string; values: Rich[] } {
  const fold = (key: string) => (ignoreCase ? key.toLowerCase() : key);
  const byKey = new Map(fields.map((field) => [fold(field.key), field]));
  const find = (key = "") => byKey.get(fold(key));
  const numberOf = (word = "") => find(word)?.total ?? Number.parseFloat(word);
  const values: Rich[] = [];

  function section([type, name, , , children = []]: Token, current: CardField | undefined): string {
    const { call, isNegated, words } = readCall(name);
    if (call === "allprops") {
      const others = fields.filter(({ key }) => !key.startsWith("computed::") && !words.map(fold).includes(fold(key)));
      return others.map((field) => walk(children, field)).join("");
    }
    const test = templateTests.get(call ?? "");
    const subject = test ? find(words[0]) : current && name === "value" ? current : find(name);
    const holds = test
      ? (subject !== undefined && test(outcomeOf(subject), numberOf(words[1]), numberOf(words[2]))) !== isNegated
      : subject !== undefined && !subject.isEmpty;
    return holds === (type === "#") ? walk(children, current) : "";
  }

  function walk(tokens: Token[], current?: CardField): string {
    const pieces = tokens.map((token) => {
      const [type, name] = token;
      if (type === "text") return name;
      if (type === "#" || type === "^") return section(token, current);
      if (type !== "name" && type !== "&") return "";
      const own = name === "key" ? current?.label : name === "value" ? current?.value : undefined;
      const value = own ?? find(name)?.value;
      return value ? slot(values.push(value) - 1) : "";
    });
    return pieces.join("");
  }

  return { html: walk(parseTemplate(source)), values };
}

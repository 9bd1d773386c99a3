// Declares roll buttons. A macro names no field that a player types into, but a twin of it that is safe in chat.
import type { Access, Acting } from "./buttons.ts";
import { fieldCalls, type Site } from "./fields.ts";
import { asAnswer, Macro, type Mention, macro, sayMacro, withoutCommas, writeMacro } from "./macro.ts";
import type { Field, List } from "./model.ts";
import { requireRow } from "./shapes.ts";
import { labelFor, type Text } from "./text.ts";

const isNumber = ({ kind }: Field): boolean => kind === "whole" || kind === "decimal" || kind === "flag";

/** The field whose attribute stands for a mention. It is declared when it is first wanted. */
function twinFor(site: Site, { isCode, answers, ...mention }: Mention): Field {
  const field = mention.field as unknown as Field;
  const isInQuery = answers !== undefined && !isNumber(field);
  if (field.role === "derived" && (isNumber(field) ? !field.on : field.kind === "macro" && !isInQuery)) return field;

  const name = `${field.name}${isCode ? "_code" : ""}_in_${isInQuery ? `query_${answers}` : "chat"}`;
  function safe(value: string): unknown {
    if (isNumber(field)) return value;
    let code = isCode && typeof value === "string" ? value : sayMacro(macro`${value}`, site.say);
    if (answers === 0) code = withoutCommas(code);
    for (let layer = 0; layer < (answers ?? 0); layer++) code = asAnswer(code);
    return macro.raw(code);
  }
  const ownName = site.blueprint.ownName(name);
  const known = (field.section ?? site.blueprint).fields.find((each) => each.internal && each.name === ownName);
  return known ?? fieldCalls(site, field.section).derived(name, field, safe, { internal: true });
}

export function rollCall(site: Site, section?: List) {
  return (name: string, given: Macro<string> | Access, more?: Acting | { label?: Text }): void => {
    site.names.claim("button", name, section);
    const isPlain = given instanceof Macro;
    if (!isPlain && typeof more !== "function") throw new Error(`The roll "${name}" needs macro\`...\`.`);
    const label = labelFor("roll", name, (isPlain ? (more as Partial<Access> | undefined) : given)?.label);
    const { workerRoll } = site.featureCalls(section) as { workerRoll(...given: unknown[]): Macro };
    const made = isPlain ? given : workerRoll(name, given, more);

    function field(mention: Mention) {
      const [named, twin] = [mention.field as unknown as Field, twinFor(site, mention)];
      requireRow(named.section, section, named.name);
      const isAlike = (each: Field) => each.name.toLowerCase() === named.name.toLowerCase();
      if (!named.section && section?.fields.some(isAlike)) {
        const cause = `names "${named.name}" from outside its row, and Roll20 would take the row's own field of that name`;
        throw new Error(`The roll "${name}" ${cause}. Derive a field with another name from it, and name that.`);
      }
      // Chat knows `x_max` only as the maximum of `x`.
      return { call: `@{${twin.name.replace(/_max$/i, "|max")}}`, isNumber: isNumber(twin) };
    }
    const write = (text: (words: Text) => string) => writeMacro(made, { text, field });
    // Writing it once declares the twins.
    write(() => "");
    site.blueprint.rolls.push({ name, section, label, write, declaredAt: site.here() });
  };
}

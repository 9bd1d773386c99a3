import { defaultChatQuirks } from "../../../harness/chat/types.ts";
import { fieldsIn, templateIn } from "../../../roll20/macro/outline.ts";
import { quoted } from "../../common/text.ts";
import { rule } from "../rule.ts";

const { computedFieldLimit } = defaultChatQuirks;

function obstacle(key: string, text: string): [kind: string, why: string] | undefined {
  const fields = fieldsIn(text);
  const keys = [...new Set(fields.map((field) => field.key))];
  const value = fields.findLast((field) => field.key === key)?.value;
  if (keys.indexOf(key) >= computedFieldLimit) {
    return [
      "late",
      `only a roll's first ${computedFieldLimit} fields are reported to take one. Move its field to the front`,
    ];
  }
  // An attribute or a query may hold the field, or its inline roll.
  if (value === undefined) {
    const outside = fields.reduce((rest, field) => rest.replace(field.value, ""), text);
    return /[@%?]\{/.test(outside) ? undefined : ["missing", `the roll has no such field. Add {{${key}=[[0]]}} to it`];
  }
  return /\[\[|[@%?]\{/.test(value)
    ? undefined
    : ["text", `its field holds no inline roll. Send it as {{${key}=[[0]]}}`];
}

export default rule("play-computed", "warning", "A computed value that cannot reach its card", {
  /** Values that `finishRoll` gives and the template shows, but that Roll20 does not pass from one to the other. */
  watch({ calls, placeOf }, { subject: { markup } }) {
    const starts = calls.filter(({ name, args }) => name === "startRoll" && !String(args[0]).startsWith("!"));
    const finish = calls.findLast(({ name }) => name === "finishRoll");
    if (starts.length !== 1 || !finish) return [];
    const text = String(starts[0]?.args[0]);
    const template = markup.templates.findLast(({ name }) => name === templateIn(text));
    const shown = new Set(template?.source.match(/(?<=computed::)[^\s}]+/g));
    const [given, sent] = [Object.keys(Object(finish.args[1])), fieldsIn(text)];
    const has = (part: string) => template?.source.includes(part);
    const waiting = sent.find(({ key }) => shown.has(key) && !given.includes(key))?.key;
    return given.flatMap((key) => {
      // A template may show a value only for the rolls that have one.
      const isLeftOut = has(`{{#${key}}}`) && !sent.some((field) => field.key === key && field.value);
      const isUnused =
        !shown.has(key) &&
        (has(`{{${key}}}`)
          ? shown.size === 0
          : waiting && !has(`{{#${key}}}`) && !sent.some((field) => field.key === key));
      const unused = [
        "unused",
        waiting
          ? `the template shows ${quoted(waiting)}. Mend the key`
          : `the template shows the rolled value. Write {{computed::${key}}}`,
      ];
      const [kind, why] = (isUnused ? unused : shown.has(key) && !isLeftOut && obstacle(key, text)) || [];
      if (!why) return [];
      const at = placeOf(finish);
      const fields = 'sheet.calls.findLast(({ name }) => name === "startRoll").args[0].split("{{")';
      const assertion = isUnused
        ? `assert.ok(Object.keys(sheet.calls.at(-1).args[1]).every((key) => html.includes("computed::" + key)));`
        : `assert.ok(${fields}.slice(1, ${computedFieldLimit + 1}).some((field) => field.startsWith(${JSON.stringify(`${key}=[[`)})));`;
      const message = `The computed value ${quoted(key)} does not reach the card, so the card shows another or none: ${why}.`;
      return { id: `${at?.line} ${key}`, kind: `${kind}`, at, message, title: `${key} is computed`, assertion };
    });
  },
});

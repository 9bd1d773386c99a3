// What the pug templates can use. Looking up a name that the field table lacks throws, which fails the build.
import { ELEMENTS, type Game } from "../../src/rules/game.ts";
import { rankLabel } from "../../src/rules/ladder.ts";
import { writeRatio } from "../../src/rules/orbs.ts";
import { labelOf, message, type Text } from "../../src/rules/outcome.ts";
import { colourOf } from "../../src/workers/colour.ts";
import type { Description } from "../../src/workers/describe.ts";
import type { Field } from "../../src/workers/field.ts";
import { bonusText } from "../../src/workers/orb-rows.ts";
import type { Section } from "../../src/workers/table.ts";
import { suggest } from "../suggest.ts";
import { macroOf, rollsOf } from "./rolls.ts";
import { escapeHtml, type Wording } from "./wording.ts";

function named<T extends { name: string }>(kind: string, name: string, candidates: T[]): T {
  const found = candidates.find((each) => each.name === name);
  if (found) return found;
  const names = candidates.map((each) => each.name);
  throw new Error(`There is no ${kind} "${name}" here. ${suggest(`${name}`, names)}`);
}

export function createLocals(game: Game, { table, buttons, defaults }: Description, wording: Wording, lang?: string) {
  const rolls = rollsOf(game);
  /** The section being drawn. */
  let section: Section | undefined;
  /** The fields that have an input, and so a default. */
  const declared = new Set<Field>();
  const drawn = new Set<Section>();

  const fieldOf = (name: string | Field) =>
    typeof name === "object" ? name : named("field", name, (section ?? table).fields);
  const textOf = (text: Text, vars?: Record<string, Text>) => (typeof text === "string" ? message(text, vars) : text);
  const defaultOf = (field: Field) => escapeHtml(defaults.get(field) ?? "");

  function hiddenInputs({ fields }: { fields: Field[] }): string {
    const lacking = fields.filter((field) => !declared.has(field) && field.role !== "roll20");
    return lacking
      .map((field) => `\n<input type="hidden" name="attr_${field.name}" value="${defaultOf(field)}">`)
      .join("");
  }

  const locals = {
    game,
    table,
    lang,
    elements: ELEMENTS,
    wording,
    message,
    labelOf,
    writeRatio,
    fieldOf,
    defaultOf,
    rankLabel: (value: number) => rankLabel(value, game),
    bonusText: (to: string, amount: number) => bonusText(to, amount, game),
    colourClasses: (ratio: number[]) => colourOf(ratio).replace(/\S+/g, "ow-$&"),
    word: (text: Text, vars?: Record<string, Text>) => wording.content(textOf(text, vars)),
    wordIn: (attribute: string, text: Text, vars?: Record<string, Text>) =>
      wording.attribute(attribute, textOf(text, vars)),
    declare(name: string | Field): Field {
      const field = fieldOf(name);
      declared.add(field);
      return field;
    },
    actionName: (name: string) =>
      `act_${
        named(
          "action",
          name,
          buttons.filter((each) => each.section === section),
        ).name
      }`,
    macro(name: string): string {
      const roll = named(
        "roll",
        name,
        rolls.filter((each) => each.section === section?.name),
      );
      return macroOf(roll, (text) => wording.macro(text)).replace(/&(?!\{)|[<>"]/g, escapeHtml);
    },
    enterRows(name: string): void {
      section = named("section", name, table.sections);
      drawn.add(section);
    },
    leaveRows(): string {
      const inputs = hiddenInputs(section as Section);
      section = undefined;
      return inputs;
    },
  };

  /** Everything that the workers need and the templates left out. */
  function remainder(): string {
    const sections = table.sections
      .filter((each) => !drawn.has(each))
      .map((each) => `\n<div hidden><fieldset class="repeating_${each.name}">${hiddenInputs(each)}</fieldset></div>`);
    return hiddenInputs(table) + sections.join("");
  }
  return { locals, remainder };
}

import type { CompendiumPage, Row, Sheet } from "../../harness/api.ts";
import { fullName } from "../../roll20/names.ts";
import type { Spot } from "../common/finding.ts";
import { quoted } from "../common/text.ts";
import type { Place } from "../sheet/names.ts";

/** A row that an earlier step adds. It is known by identity, since its id depends on what was played before. */
export interface RowHandle {
  section: string;
}

type Deed =
  // `store` writes as a Mod script would, and `echo` raises the event of an edit again.
  // With `ticks` a test names no value, so that it still passes when the box is given another.
  | { verb: "set" | "store" | "echo"; name: string; value: string; ticks?: true }
  | { verb: "clickCard"; label: string }
  | { verb: "drop"; page: CompendiumPage; target: string | undefined }
  // Only `htmlAttributes` tell a worker which of several action buttons with one name was clicked.
  | { verb: "click" | "doubleClick"; name: string; htmlAttributes?: Record<string, string> | undefined }
  // With a `button`, which no name would call, a test clicks that in the document, and so follows a change to its text.
  | { verb: "send"; text: string; button?: { selector: string; index: number } }
  | { verb: "addRow" | "remove" | "reorder"; row: RowHandle }
  | { verb: "findRow"; row: RowHandle; index?: number }
  | { verb: "reopen" | "waitForRoll" };

/** One thing that a player does. `at` is where the control stands in the HTML. */
export type Step = Deed & {
  row?: RowHandle | undefined;
  at?: Spot | undefined;
  /** The faces that come up first. */
  dice?: number[] | undefined;
  /** By prompt, from this step on. */
  answers?: Record<string, string> | undefined;
};

const rollTimeout = 5000;
export const literal = (value: unknown) => JSON.stringify(value);
const echoed = (value: string) => ({ sourceType: "player", previousValue: value, newValue: value });

export async function perform(step: Step, sheet: Sheet, rows: Map<RowHandle, Row>): Promise<unknown> {
  const row = step.row && rows.get(step.row);
  const owner = row ?? sheet;
  const address = step.row && row && { section: step.row.section, id: row.id };
  sheet.scriptDice(...(step.dice ?? []));
  for (const [prompt, answer] of Object.entries(step.answers ?? {})) sheet.answer(prompt, answer);
  switch (step.verb) {
    case "set":
      return owner.set(step.name, step.value);
    case "store":
      return owner.set(step.name, step.value, { source: "api" });
    case "echo":
      return sheet.fire(`change:${fullName(step.name, address)}`, echoed(step.value));
    case "clickCard":
      return sheet.clickCard(step.label);
    case "drop":
      return owner.drop(step.page, { target: step.target });
    case "findRow":
      return rows.set(step.row, sheet.rows(step.row.section)[step.index ?? 0] as Row);
    case "click": {
      const [name, { htmlAttributes }] = [fullName(step.name, address), step];
      return htmlAttributes
        ? sheet.fire(`clicked:${name}`, { sourceAttribute: address && name, htmlAttributes })
        : owner.click(step.name);
    }
    case "doubleClick":
      return Promise.all([owner.click(step.name), owner.click(step.name)]);
    case "send":
      return owner.send(step.text);
    case "addRow":
      return rows.set(step.row, await sheet.addRow(step.row.section));
    case "remove":
      return row?.remove();
    case "reorder":
      return sheet.reorder(step.row.section, row ? [row] : []);
    case "reopen":
      return sheet.reopen();
    case "waitForRoll":
      return sheet.tick(rollTimeout);
  }
}

function verbAsCode(step: Step, owner: string): string {
  const inFull = (prefix: string, name: string) =>
    step.row
      ? `${literal(`${prefix}repeating_${step.row.section}_`)} + ${owner}.id + ${literal(`_${name}`)}`
      : literal(prefix + name);
  switch (step.verb) {
    case "set":
      return `await ${owner}.set(${literal(step.name)}, ${literal(step.ticks ?? step.value)});`;
    case "store":
      return `await ${owner}.set(${literal(step.name)}, ${literal(step.value)}, { source: "api" });`;
    case "echo":
      return `await sheet.fire(${inFull("change:", step.name)}, ${literal(echoed(step.value))});`;
    case "clickCard":
      return `await sheet.clickCard(${literal(step.label)});`;
    case "drop":
      return `await ${owner}.drop(${literal(step.page)}${step.target ? `, { target: ${literal(step.target)} }` : ""});`;
    case "findRow":
      return `const ${owner} = sheet.rows(${literal(step.row.section)})[${step.index ?? 0}];`;
    case "click": {
      if (!step.htmlAttributes) return `await ${owner}.click(${literal(step.name)});`;
      const source = step.row ? `sourceAttribute: ${inFull("", step.name)}, ` : "";
      return `await sheet.fire(${inFull("clicked:", step.name)}, { ${source}htmlAttributes: ${literal(step.htmlAttributes)} });`;
    }
    case "doubleClick":
      return `await Promise.all([${owner}.click(${literal(step.name)}), ${owner}.click(${literal(step.name)})]);`;
    case "send": {
      if (!step.button) return `await ${owner}.send(${literal(step.text)});`;
      const { selector, index } = step.button;
      const inPlace = step.row
        ? `'[data-reprowid="' + ${owner}.id + '"] ' + ${literal(selector)}`
        : literal(`${selector}:not(.repitem *, fieldset[class*=repeating_] *)`);
      return `sheet.document.querySelectorAll(${inPlace})[${index}].click(); await sheet.settle();`;
    }
    case "addRow":
      return `const ${owner} = await sheet.addRow(${literal(step.row.section)});`;
    case "remove":
      return `await ${owner}.remove();`;
    case "reorder":
      return `await sheet.reorder(${literal(step.row.section)}, [${owner}]);`;
    case "reopen":
      return "await sheet.reopen();";
    default:
      return `await sheet.tick(${rollTimeout});`;
  }
}

/** The same calls as `perform` makes: for each step, its lines of a test. */
export function stepsAsCode(steps: Step[]): string[][] {
  const rows = steps.filter(bringsRow).map(({ row }) => row);
  return steps.map((step) => [
    ...(step.dice?.length ? [`sheet.scriptDice(${step.dice.join(", ")});`] : []),
    ...Object.entries(step.answers ?? {}).map((answer) => `sheet.answer(${answer.map(literal).join(", ")});`),
    verbAsCode(step, step.row ? `row${rows.length > 1 ? rows.indexOf(step.row) + 1 : ""}` : "sheet"),
  ]);
}

export const readPlace = (sheet: Sheet, { section, name }: Place): string | undefined =>
  section === undefined
    ? sheet.get(name)
    : sheet
        .rows(section)
        .map((row) => row.get(name))
        .join();

export const placeAsCode = ({ section, name }: Place): string =>
  section === undefined
    ? `sheet.get(${literal(name)})`
    : `sheet.rows(${literal(section)}).map((row) => row.get(${literal(name)})).join()`;

/** Whether a step gives its handle a row: a new one, or one that is already there. */
export const bringsRow = ({ verb }: { verb: string }): boolean => verb === "addRow" || verb === "findRow";

export function describeStep(step: Step | undefined): string {
  if (!step) return "the first opening";
  if (step.verb === "set") return `an edit of ${quoted(step.name)}`;
  if (step.verb === "drop") return "a compendium drop";
  if (step.verb === "reopen") return "an opening";
  if (step.verb === "clickCard") return `a click on the card's ${quoted(step.label)}`;
  if (step.verb === "send") return "a roll";
  if ("name" in step) return `a click on ${quoted(step.name)}`;
  return step.verb === "remove" ? `the removal of a row of ${quoted(step.row.section)}` : "a change to the rows";
}

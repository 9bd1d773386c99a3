import type { Row, Sheet } from "../../harness/api.ts";

/** A row that an earlier step adds. It is known by identity, since its id depends on what was played before. */
export interface RowHandle {
  section: string;
}

/** One thing that a player does. `line` is where the control stands in the HTML. */
export type Step = { row?: RowHandle | undefined; line?: number } & (
  | { verb: "set"; name: string; value: string }
  | { verb: "click" | "doubleClick"; name: string }
  | { verb: "send"; text: string }
  | { verb: "addRow" | "remove" | "reorder"; row: RowHandle }
  | { verb: "reopen" | "waitForRoll" }
);

/** An attribute of the character, or a field of every row of a section. Names are in lower case. */
export interface Place {
  section: string | undefined;
  name: string;
}

const rollTimeout = 5000;
const literal = (text: string) => JSON.stringify(text);

export async function perform(step: Step, sheet: Sheet, rows: Map<RowHandle, Row>): Promise<unknown> {
  const row = step.row && rows.get(step.row);
  const owner = row ?? sheet;
  switch (step.verb) {
    case "set":
      return owner.set(step.name, step.value);
    case "click":
      return owner.click(step.name);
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

/** The same calls as `perform` makes, as lines of a test. */
export function stepsAsCode(steps: Step[]): string[] {
  const rows = steps.filter(({ verb }) => verb === "addRow").map(({ row }) => row);
  return steps.map((step) => {
    const owner = step.row ? `row${rows.length > 1 ? rows.indexOf(step.row) + 1 : ""}` : "sheet";
    switch (step.verb) {
      case "set":
        return `await ${owner}.set(${literal(step.name)}, ${literal(step.value)});`;
      case "click":
        return `await ${owner}.click(${literal(step.name)});`;
      case "doubleClick":
        return `await Promise.all([${owner}.click(${literal(step.name)}), ${owner}.click(${literal(step.name)})]);`;
      case "send":
        return `await ${owner}.send(${literal(step.text)});`;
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
  });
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

export const placeName = ({ section, name }: Place): string =>
  section === undefined ? name : `repeating_${section}:${name}`;

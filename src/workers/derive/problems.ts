import { message, type Text } from "../../rules/outcome.ts";
import type { Row } from "../character.ts";
import type { WholeField } from "../field.ts";
import type { Derivation, Sheet } from "../sheet.ts";

/** A message for each of a row's numbers that is bad. */
export const rowProblems = (row: Row, fields: WholeField[]): Text[] =>
  fields
    .filter((field) => !row.isValid(field))
    .map(({ label, min, max }) => message("bad-number-in", { field: label, min, max }));

export const problemDerivations = ({ table, say }: Sheet): Derivation[] =>
  table.problems.map(({ field, problem }) => ({
    from: [field],
    gives: [problem],
    derive(character) {
      const { min, max } = field;
      character.put(problem, character.isValid(field) ? "" : say(message("bad-number", { min, max })));
    },
  }));

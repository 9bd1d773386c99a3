// Which quirks the probe answers, and how. Its markup and its worker are both made from this.
import type { Quirks } from "../harness/quirks.ts";

export type QuirkName = keyof Quirks;

export const measuredQuietly = [
  "defaultWriteFires",
  "firstPreviousIsNew",
  "retypedValueFires",
  "numbersSurvive",
  "callbackBeforeEvents",
  "staleReadsInEvents",
  "maxFiresBoth",
  "absentNamesAreBlank",
  "hiddenDefaultsAreBlank",
  "echoSpelling",
  "lastDefaultWins",
  "firstRadioIsDefault",
  "firstOptionIsDefault",
  "lowerCaseSectionIds",
  "specificRowEventFirst",
  "silentRowsLeak",
  "sectionOrderCallsBack",
  "removalNamesRow",
  "translationsAtLoad",
  "scriptsShareGlobals",
  "keepsExtraAttributes",
] as const satisfies QuirkName[];

export const measuredByRolling = [
  "duplicateField",
  "diceIncludeDropped",
  "fateFaces",
  "doubledPlusRolls",
] as const satisfies QuirkName[];

export const measuredAlone = [...measuredQuietly, ...measuredByRolling];

/** The user does something, and the worker sees what follows. */
const measuredByHand = [
  "clickKeepsRowIdCase",
  "abilityCallsNest",
  "idsWorkInReferences",
  "workerButtonsKnowCharacter",
  "cancelledQuery",
  "dropIsPlayer",
  "sheetDropFiresEvent",
  "renameFires",
  "otherViewersRunHandlers",
  "openFiresBlankChanges",
] as const satisfies QuirkName[];

/** The fields of the card that show whether they took a computed value. The last is also how many there are. */
export const computedSamples = [5, 10, 11, 20, 50];

type Questions = { [Name in QuirkName]?: { ask: string; answers: [seen: string, means: Quirks[Name]][] } };

/** What no worker can see, so the user says what is on the screen. */
export const questions = {
  orderWritesMoveRows: {
    ask: "Which row is on top?",
    answers: [
      ["Oak", false],
      ["Elm", true],
    ],
  },
  rowNamesRewritten: {
    ask: "Which animal is in the rows?",
    answers: [
      ["Fox", false],
      ["Owl", true],
    ],
  },
  valueAttributeFollows: {
    ask: "What is the weather?",
    answers: [
      ["Rain", false],
      ["Snow", true],
    ],
  },
  unknownOptionShowsFirst: {
    ask: "What does the small list show?",
    answers: [
      ["Nothing", false],
      ["First", true],
    ],
  },
  computedFieldLimit: {
    ask: "The highest number beside A",
    answers: computedSamples.map((field) => [`${field}`, field]),
  },
  templateKeysIgnoreCase: {
    ask: "The word beside B",
    answers: [
      ["Salt", false],
      ["Sugar", true],
    ],
  },
  entityDecodingPasses: {
    ask: "The text beside C",
    answers: [
      ["&amp;amp;#90;", 0],
      ["&amp;#90;", 1],
      ["&#90;", 2],
      ["Z", 3],
    ],
  },
  newlineMarkBreaks: {
    ask: "The text beside D",
    answers: [
      ["Two lines", true],
      ["One line, with NEWLINE in it", false],
    ],
  },
  trackerTakes: {
    ask: "Which number is in the turn order?",
    answers: [
      ["1", "rolled"],
      ["2", "computed"],
    ],
  },
} satisfies Questions;

export const askedByEye = Object.keys(questions) as (keyof typeof questions)[];

export const covered: QuirkName[] = [...measuredAlone, ...measuredByHand, ...askedByEye];

/** Each answer has an attribute of its own, so that two steps can never overwrite each other's. */
export const answerAttribute = (quirk: string): string => `found_${quirk.toLowerCase()}`;

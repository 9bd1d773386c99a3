// The measurements that need nobody's help.
import type { EventInfo } from "../../harness/api.ts";
import type { Quirks } from "../../harness/quirks.ts";
import type { measuredAlone } from "../coverage.ts";
import {
  read,
  readOne,
  removeRows,
  roll,
  rowIds,
  type Steps,
  settle,
  unique,
  when,
  write,
  writeSilently,
} from "./calls.ts";
import { roll20 } from "./roll20.ts";

/** The sheet's other script block declares it. */
declare const probeOtherBlock: unknown;

const rowField = "change:repeating_scratch:cell";
const row = "change:repeating_scratch";
const removal = "remove:repeating_scratch";
const changes = ["same", "fresh", "loose", "slot_max"].map((name) => `change:probe_${name}`);

/** The first event of each name since a measurement began, in the order of their coming. */
const heard = new Map<string, EventInfo>();
for (const event of [rowField, row, removal, ...changes])
  roll20.on(event, (info) => heard.has(event) || heard.set(event, info));

let secondAsRead: unknown;
when("change:probe_first", function* () {
  secondAsRead = yield* readOne("probe_second");
});

const languageAtLoad = roll20.getTranslationLanguage();

function* raises(action: Steps, event: string): Steps<boolean> {
  yield* settle();
  heard.clear();
  yield* action;
  yield* settle();
  return heard.has(event);
}

const writeRow = (how: typeof writeSilently = write, id = unique()) =>
  how({ [`repeating_scratch_${id}_cell`]: "written" });

function* diceOf(expression: string): Steps<number[] | undefined> {
  return (yield* roll(`!&{template:default} {{dice=[[${expression}]]}}`)).dice?.dice;
}

type Measures = {
  [Name in (typeof measuredAlone)[number]]: (
    click: EventInfo,
  ) => Steps<Quirks[Name] | undefined> | Quirks[Name] | undefined;
};

/** A first write can be watched only once on each character. */
export const onlyOnce = ["defaultWriteFires", "firstPreviousIsNew"];

export const measures: Measures = {
  defaultWriteFires: () => raises(write({ probe_same: "default" }), "change:probe_same"),

  *firstPreviousIsNew() {
    const isHeard = yield* raises(write({ probe_fresh: "new" }), "change:probe_fresh");
    return isHeard ? heard.get("change:probe_fresh")?.previousValue === "new" : undefined;
  },

  *retypedValueFires() {
    yield* write({ probe_loose: "1" });
    return yield* raises(write({ probe_loose: 1 }), "change:probe_loose");
  },

  *numbersSurvive() {
    yield* write({ probe_loose: 2 });
    return typeof (yield* readOne("probe_loose")) === "number";
  },

  *callbackBeforeEvents() {
    let isEarly: boolean | undefined;
    yield* settle();
    heard.clear();
    roll20.setAttrs({ probe_loose: "3" }, () => {
      isEarly = !heard.has("change:probe_loose");
    });
    yield* settle();
    return heard.has("change:probe_loose") ? isEarly : undefined;
  },

  *staleReadsInEvents() {
    yield* write({ probe_first: "old", probe_second: "old" });
    yield* settle();
    secondAsRead = undefined;
    yield* write({ probe_first: "new", probe_second: "new" });
    yield* settle();
    return secondAsRead === undefined ? undefined : secondAsRead !== "new";
  },

  maxFiresBoth: () => raises(write({ probe_slot: unique() }), "change:probe_slot_max"),

  *absentNamesAreBlank() {
    return (yield* readOne("probe_absent")) === "";
  },

  *hiddenDefaultsAreBlank() {
    return (yield* readOne("probe_hidden")) !== "default";
  },

  *echoSpelling() {
    return "Probe_Same" in (yield* read("Probe_Same"));
  },

  *lastDefaultWins() {
    return (yield* readOne("probe_twice")) === "last";
  },

  *firstRadioIsDefault() {
    return (yield* readOne("probe_radio")) === "first";
  },

  *firstOptionIsDefault() {
    return (yield* readOne("probe_select")) === "first";
  },

  *lowerCaseSectionIds() {
    const id = unique();
    yield* writeRow(write, id);
    const listed = (yield* rowIds("scratch")).find((other) => other.toLowerCase() === id.toLowerCase());
    return listed === undefined || id === id.toLowerCase() ? undefined : listed !== id;
  },

  *specificRowEventFirst() {
    yield* raises(writeRow(), rowField);
    const order = [...heard.keys()];
    return heard.has(rowField) && heard.has(row) ? order.indexOf(rowField) < order.indexOf(row) : undefined;
  },

  silentRowsLeak: () => raises(writeRow(writeSilently), rowField),

  *sectionOrderCallsBack() {
    let isCalled = false;
    roll20.setSectionOrder("scratch", (yield* rowIds("scratch")).reverse(), () => {
      isCalled = true;
    });
    yield* settle();
    return isCalled;
  },

  *removalNamesRow() {
    const isHeard = yield* raises(removeRows("scratch"), removal);
    return isHeard ? heard.get(removal)?.triggerName !== removal : undefined;
  },

  translationsAtLoad: () => (roll20.getTranslationLanguage() ? languageAtLoad !== "" : undefined),

  scriptsShareGlobals: () => typeof probeOtherBlock !== "undefined",

  keepsExtraAttributes: ({ htmlAttributes }) => htmlAttributes && "data-probe" in htmlAttributes,

  *duplicateField() {
    const { twice } = yield* roll("!&{template:default} {{twice=[[1]]}} {{twice=[[2]]}}");
    return twice && (twice.result === 1 ? "first" : "last");
  },

  *diceIncludeDropped() {
    const dice = yield* diceOf("2d6kh1");
    return dice && dice.length === 2;
  },

  // Forty Fate dice all show +1 about once in 10^19 rolls.
  *fateFaces() {
    const dice = yield* diceOf("40dF");
    return dice && (dice.some((face) => face < 1) ? "signed" : "d3");
  },

  *doubledPlusRolls() {
    const { sum } = yield* roll("!&{template:default} {{sum=[[1d1 + +1]]}}");
    return sum && sum.result === 2;
  },
};

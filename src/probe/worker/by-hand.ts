import { answerAttribute, askedByEye, computedSamples, type QuirkName } from "../coverage.ts";
import { isAnswered, publish, record } from "./answers.ts";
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

const sinceRun = { opened: false, blankChange: false, dropEvent: false };

/** Sets up what the steps ask about. */
export function* prepareSteps(): Steps {
  Object.assign(sinceRun, { opened: false, blankChange: false, dropEvent: false });
  yield* removeRows("trees");
  const oak = unique();
  yield* write({ [`repeating_trees_${oak}_tree`]: "Oak" });
  const elm = unique();
  yield* write({ [`repeating_trees_${elm}_tree`]: "Elm" });
  yield* settle();
  const name = String(yield* readOne("character_name"));
  const id = roll20.getActiveCharacterId();
  yield* write({
    _reporder_repeating_trees: `${elm},${oak}`,
    probe_weather: "snow",
    probe_unlisted: "third",
    probe_name: name,
    probe_call: `%{${id}|stored}`,
    probe_id_call: `%{${id}|identified}`,
    probe_id_reference: `@{${id}|probe_id_call}`,
  });
}

when(askedByEye.map((quirk) => `change:${answerAttribute(quirk)}`).join(" "), publish);

when("clicked:repeating_trees:press", ({ sourceAttribute }) =>
  record({ clickKeepsRowIdCase: sourceAttribute === undefined ? undefined : /[A-Z]/.test(sourceAttribute) }),
);

when("clicked:card", function* () {
  const numbers = Array.from({ length: Math.max(...computedSamples) }, (_, index) => index + 1);
  const fields = [
    ...numbers.map((number) => `n${number}=[[0]]`),
    "Spelling=1",
    "entity=&amp;amp;#90;",
    "lines=one%NEWLINE%two",
    `buttons=[First](~unowned) [Second](~${roll20.getActiveCharacterId()}|owned)`,
  ];
  const computed = Object.fromEntries(numbers.map((number) => [`n${number}`, number]));
  yield* roll(`&{template:probe} ${fields.map((field) => `{{${field}}}`).join(" ")}`, computed);
});

/** The user presses a button that may not work, and then one that is sure to. */
function tryInTurn(quirk: QuirkName, doubtful: string, sure: string): void {
  when(`clicked:${doubtful}`, () => record({ [quirk]: true }));
  when(`clicked:${sure}`, function* () {
    if (!(yield* isAnswered(quirk))) yield* record({ [quirk]: false });
  });
}

tryInTurn("workerButtonsKnowCharacter", "unowned", "owned");
tryInTurn("abilityCallsNest", "nested", "stored");
tryInTurn("idsWorkInReferences", "identified", "stored");

when("clicked:turn", function* () {
  yield* roll("&{template:default} {{name=Probe}} {{turn=[[1 &{tracker}]]}}", { turn: 2 });
});

when("clicked:query", function* () {
  // If cancelling drops the roll, nothing after it runs.
  yield* record({ cancelledQuery: "drop" });
  const { asked } = yield* roll("!&{template:default} {{asked=[[1?{Press Cancel|0}]]}}");
  yield* record({ cancelledQuery: asked?.result === 1 ? "blank" : undefined });
});

roll20.on("sheet:compendium-drop", () => {
  sinceRun.dropEvent = true;
});

when("change:probe_dropped", function* ({ newValue, sourceType }) {
  if (!newValue) return;
  yield* settle();
  yield* record({ dropIsPlayer: sourceType === "player", sheetDropFiresEvent: sinceRun.dropEvent });
});

when("change:character_name", function* ({ newValue }) {
  if (newValue) yield* record({ renameFires: true });
});

when("clicked:renamed", function* () {
  const { character_name: name, probe_name: before } = yield* read("character_name", "probe_name");
  yield* writeSilently({ probe_rename_note: name === before ? "The name is still the same." : "" });
  if (name !== before && !(yield* isAnswered("renameFires"))) yield* record({ renameFires: false });
});

// Each browser that runs this leaves a row of its own.
when("change:probe_watched", function* ({ newValue }) {
  if (newValue === "0") yield* removeRows("viewers");
  if (newValue !== "1") return;
  yield* writeSilently({ [`repeating_viewers_${unique()}_seen`]: "1" });
  yield* settle();
  yield* record({ otherViewersRunHandlers: (yield* rowIds("viewers")).length > 1 });
});

roll20.on("sheet:opened", () => {
  sinceRun.opened = true;
});

roll20.on("change:probe_name", ({ newValue }) => {
  if (!newValue) sinceRun.blankChange = true;
});

when("clicked:reopened", function* () {
  yield* writeSilently({ probe_open_note: sinceRun.opened ? "" : "It has not been opened again yet." });
  if (sinceRun.opened) yield* record({ openFiresBlankChanges: sinceRun.blankChange });
});

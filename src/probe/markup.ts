// The probe's HTML: a sheet that measures the quirks of whatever runs it.
import { escapeHtml } from "../roll20/macro/entities.ts";
import { answerAttribute, computedSamples, covered, measuredAlone, type QuirkName, questions } from "./coverage.ts";

const hidden = (name: string, classes = "probe-flag") => `<input type="hidden" class="${classes}" name="attr_${name}">`;

const button = (name: string, label: string) =>
  `<button type="action" class="probe-button" name="act_${name}">${label}</button>`;

const rollButton = (name: string, label: string, value: string) =>
  `<button type="roll" name="roll_${name}" value="${value}">${label}</button>`;

/** Shows once the quirk has an answer. */
const mark = (quirk: QuirkName) =>
  `<span>${hidden(answerAttribute(quirk))}<span class="probe-mark">Answered</span></span>`;

const task = (quirk: QuirkName, content: string) => `<div class="probe-task">${content}${mark(quirk)}</div>`;

function question(quirk: keyof typeof questions): string {
  const { ask, answers } = questions[quirk];
  const options = answers.map(([seen, means]) => `<option value="${means}">${escapeHtml(seen)}</option>`);
  const list = `<select name="attr_${answerAttribute(quirk)}"><option value="" selected>Choose</option>${options.join("")}</select>`;
  return task(quirk, `<label><span>${ask}</span>${list}</label>`);
}

const step = (title: string, ...parts: string[]) =>
  `<li class="probe-step"><h3>${title}</h3>\n${parts.join("\n")}\n</li>`;

const eitherWord = (before: string, after: string) =>
  `<b class="probe-before">${before}</b><b class="probe-after">${after}</b>`;

const steps = [
  step(
    "Look at these rows",
    `<div class="probe-exhibit"><fieldset class="repeating_trees"><div class="probe-row">
<input type="hidden" class="probe-tree" name="attr_tree"><span name="attr_tree"></span>${eitherWord("Fox", "Owl")}${button("press", "Press me")}
</div></fieldset></div>`,
    question("orderWritesMoveRows"),
    question("rowNamesRewritten"),
    task("clickKeepsRowIdCase", "<p>Press the button in either row.</p>"),
  ),
  step(
    "Look at these fields",
    `<div class="probe-exhibit"><div class="probe-row">
<input type="text" class="probe-weather" name="attr_probe_weather" value="rain" readonly hidden><span>Weather</span>${eitherWord("Rain", "Snow")}
<select name="attr_probe_unlisted" aria-label="The small list"><option value="first" selected>First</option><option value="second">Second</option></select>
</div></div>`,
    question("valueAttributeFollows"),
    question("unknownOptionShowsFirst"),
  ),
  step(
    "Call an ability",
    "<p>Press these in turn. The first two may only give an error.</p>",
    task(
      "abilityCallsNest",
      `<p class="probe-calls">${rollButton("nested_call", "Nested call", "%{@{character_id}|nested}")} ${rollButton("id_call", "Call by id", "@{probe_id_reference}")} ${rollButton("stored_call", "Stored call", "@{probe_call}")}</p>`,
    ),
  ),
  step(
    "Read a card in chat",
    button("card", "Post the card"),
    question("computedFieldLimit"),
    question("templateKeysIgnoreCase"),
    question("entityDecodingPasses"),
    question("newlineMarkBreaks"),
    task(
      "workerButtonsKnowCharacter",
      "<p>On the card, press First and then Second. First may only give an error.</p>",
    ),
  ),
  step("Cancel a question", task("cancelledQuery", `<p>Press this, then Cancel. ${button("query", "Ask me")}</p>`)),
  step(
    "Take a turn",
    `<p>Select a token on the map, open the turn order, and press this. ${button("turn", "Roll for the turn")}</p>`,
    question("trackerTakes"),
  ),
  step(
    "Drop a page",
    `<div class="compendium-drop-target probe-exhibit probe-target"><input type="hidden" name="attr_probe_dropped" accept="Name">Drop here</div>`,
    task(
      "dropIsPlayer",
      "<p>Drag any page of the compendium into the box. The game must have a compendium chosen in its settings.</p>",
    ),
  ),
  step(
    "Rename the character",
    task(
      "renameFires",
      `<p>Press Edit at the top of this window, change the name and save. ${button("renamed", "I have renamed it")} <span name="attr_probe_rename_note"></span></p>`,
    ),
  ),
  step(
    "Bring a second player",
    task(
      "otherViewersRunHandlers",
      `<label><span>Tick this while someone else has this character open.</span><input type="checkbox" name="attr_probe_watched" value="1"></label>`,
    ),
  ),
  step(
    "Open it again",
    task(
      "openFiresBlankChanges",
      `<p>Close this character, and open it again. ${button("reopened", "I have reopened it")} <span name="attr_probe_open_note"></span></p>`,
    ),
  ),
];

const text = (name: string, value = "") => `<input type="text" name="attr_probe_${name}" value="${value}" readonly>`;

/** What the worker measures with. Nobody needs to see it. */
const apparatus = `<div hidden>
${[text("same", "default"), text("fresh", "default"), ...["loose", "first", "second", "slot", "slot_max"].map((name) => text(name))].join("\n")}
${["name", "call", "id_call", "id_reference", "rename_note", "open_note", "count"].map((name) => `<input type="hidden" name="attr_probe_${name}">`).join("\n")}
<input type="hidden" name="attr_probe_hidden" value="default">
${text("twice", "first")}${text("twice", "last")}
<input type="radio" name="attr_probe_radio" value="first"><input type="radio" name="attr_probe_radio" value="second">
<select name="attr_probe_select"><option value="first">First</option><option value="second">Second</option></select>
${[...measuredAlone, "sheetDropFiresEvent" as const, "idsWorkInReferences" as const].map((quirk) => hidden(answerAttribute(quirk))).join("\n")}
<fieldset class="repeating_scratch"><input type="hidden" name="attr_cell"></fieldset>
<fieldset class="repeating_viewers"><input type="hidden" name="attr_seen"></fieldset>
${button("unowned", "First")}${button("owned", "Second")}${button("nested", "Nested")}${button("identified", "By id")}${button("stored", "Stored")}
</div>`;

const card = `<rolltemplate class="sheet-rolltemplate-probe"><div class="sheet-card">
<p><b>A</b><span>${computedSamples.map((field) => `{{computed::n${field}}}`).join(" ")}</span></p>
<p><b>B</b><span>{{#spelling}}Sugar{{/spelling}}{{^spelling}}Salt{{/spelling}}</span></p>
<p><b>C</b><span>{{entity}}</span></p>
<p><b>D</b><span>{{lines}}</span></p>
<p><span>{{buttons}}</span></p>
</div></rolltemplate>`;

/** `worker` is the bundled text of `worker/main.ts`. */
export const probeMarkup = (worker: string): string => `<div class="probe">
<button type="submit" disabled hidden>Enter presses nothing</button>
${hidden("probe_state", "probe-state")}
<h1>Roll20 probe</h1>
<p class="probe-lead">Some of what Roll20 does is not documented, so Orbwright has to guess. This sheet measures it. Use a new character in a game that you do not play in.</p>
<section>
<h2>1. Measure</h2>
<p>This answers ${measuredAlone.length} questions by itself. Keep the window open until it is done.</p>
<p><button type="action" class="probe-button probe-primary" name="act_run" data-probe="kept">Run the probe</button>
<span role="status"><span class="probe-running">Measuring&hellip;</span><span class="probe-done">Done</span></span></p>
</section>
<section class="probe-later">
<h2>2. Lend a hand</h2>
<p>Take these in order, and skip any that you cannot do.</p>
<ol>
${steps.join("\n")}
</ol>
</section>
<section class="probe-later">
<h2>3. The answers</h2>
<p><b><span name="attr_probe_count"></span> of ${covered.length}</b> are in.</p>
<h3>Where Orbwright guessed wrong</h3>
${hidden("probe_differences")}<p class="probe-differences"><span name="attr_probe_differences"></span></p><p class="probe-agrees">Nowhere, so far.</p>
<label class="probe-json"><span>Copy this, and give it to <code>openSheet</code> as the option <code>quirks</code>.</span>
<textarea name="attr_probe_result" readonly>{}</textarea></label>
</section>
${apparatus}
</div>
${card}
<script type="text/worker">
var probeOtherBlock = true;
</script>
<script type="text/worker">
${worker}</script>
`;

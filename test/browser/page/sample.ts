import { settled } from "../support.ts";

/** A small sheet that uses a little of everything. */
export const sample = {
  name: "Sample",
  id: "sample",
  html: `<h2>Hero</h2>
<label>Name <input type="text" name="attr_character_name"></label>
<label>Might <input type="number" name="attr_might" value="1"></label>
<label>Notes <input type="text" name="attr_notes"></label>
<p class="double">Double: <span name="attr_double"></span></p>
<button type="roll" name="roll_hit" value="&{template:hit} {{who=@{character_name}}} {{total=[[@{might} + ?{Bonus|0} &{tracker}]]}} {{again=[Again](~selected|raise)}}">Hit</button>
<button type="action" name="act_reset" aria-keyshortcuts="Escape" hidden>Hidden</button>
<button type="action" name="act_raise" aria-keyshortcuts="Escape">Raise</button>
<button type="action" name="act_break">Break</button>
<button type="action" name="act_hang">Hang</button>
<fieldset class="repeating_gear"><label>Item <input type="text" name="attr_item"></label></fieldset>
<rolltemplate class="sheet-rolltemplate-hit"><div class="sheet-card">{{who}} hits for {{total}} {{again}}</div></rolltemplate>
<script type="text/worker">
on("sheet:opened change:might", () => getAttrs(["might"], ({ might }) => setAttrs({ double: might * 2 })));
on("clicked:raise", () => getAttrs(["might"], ({ might }) => setAttrs({ might: +might + 1 })));
on("clicked:break", () => { Promise.resolve().then(() => missing()); });
on("clicked:hang", () => { for (;;); });
</script>`,
  css: `.sheet-rolltemplate-hit .sheet-card { color: rgb(0, 0, 128); background: white; }
.sheet-rolltemplate-hit.sheet-rolltemplate-darkmode .sheet-card { color: rgb(0, 80, 0); }
.sheet-card { font-style: italic; }
body .characterviewer .charsheet label { color: #333; }
.double { font-weight: 700; }`,
};

export async function enter(field, text: string) {
  await field.fill(text);
  await field.press("Tab");
  await settled(field.page());
}

export const press = (scope, name: string) => scope.getByRole("button", { name, exact: true }).click();

export const styleOf = (element, property: string) =>
  element.evaluate((node, name) => node.ownerDocument.defaultView.getComputedStyle(node)[name], property);

/** Answers the dialog that is open. */
export async function answer(page, text: string) {
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

export async function say(page, text: string) {
  await page.getByLabel("Chat message").fill(text);
  await page.keyboard.press("Enter");
}

export const itemsIn = (sheet) =>
  sheet.locator(".repitem input").evaluateAll((fields) => fields.map(({ value }) => value));

/** The sample, with more for its worker. */
export const sampleWith = (script: string) => ({
  ...sample,
  html: sample.html.replace("</script>", () => `${script}</script>`),
});

/** Gives a character one row, the first time that it opens. */
export const starterRow = `on("sheet:opened", () => getAttrs(["kitted"], ({ kitted }) => {
  if (!kitted) setAttrs({ kitted: 1, ["repeating_gear_" + generateRowID() + "_item"]: "rope" });
}));`;

export const openPanel = (page, name: string) => page.getByRole("tab", { name }).click();

import { expect, test } from "vitest";
import { action, basics, inputs, open, roll, texts } from "../support.ts";

const attacks = `<fieldset class="repeating_attack">${inputs("harm")}${roll("hit", "[Damage](~repeating_attack_do_harm)")}${roll("do_harm", "@{character_name} deals @{harm}")}</fieldset>`;
const spells = `<fieldset class="repeating_spell">${inputs("link")}${roll("cast", "@{link}")}</fieldset>`;

async function pair(script, options) {
  const ada = await open(script, { attrs: { character_name: "Ada", a: 1 }, ...options });
  return [ada, await ada.openCharacter({ attrs: { character_name: "Bo", a: 2 } })];
}

test("a button remembers the character and row that posted it, whoever clicks", async () => {
  const [ada, bo] = await pair("", { markup: attacks });
  const [first] = [await ada.addRow("attack", { harm: 3 }), await ada.addRow("attack", { harm: 9 })];
  await first.click("hit");
  await bo.clickCard("damage");
  expect(texts(ada)).toEqual(["Damage", "Ada deals 3"]);
});

test("a button belongs to the row whose roll holds it, however that roll was reached", async () => {
  const [ada, bo] = await pair("", { markup: attacks + spells });
  const attack = await ada.addRow("attack", { harm: 5 });
  const spell = await ada.addRow("spell", { link: `%{Ada|repeating_attack_${attack.id}_hit}` });
  await spell.click("cast");
  await ada.clickCard("Damage");
  await bo.send("Look: %{Ada|repeating_attack_$0_hit}");
  await bo.clickCard("Damage");
  expect(texts(ada)).toEqual(["Damage", "Ada deals 5", "Look: Damage", "Ada deals 5"]);
});

test.each([
  ["a field", "{{link}}", "{{link=[Defend](~selected|defend||Ab+/c=|d)}}"],
  ["a computed value", "{{computed::link}}", "{{link=[[0]]}}"],
  ["the template's text", "[Defend](~selected|defend||{{computed::r}})", ""],
  ["the template's link", '<a href="~selected|defend||{{computed::r}}">Defend</a>', ""],
])("a button in %s hands its payload to the selected character", async (_, template, field) => {
  const script = `const sent = "Ab+/c=|d";
    on("clicked:go", () => startRoll(\`&{template:hit} {{r=[[1d6]]}} ${field}\`, ({ rollId }) =>
      finishRoll(rollId, { r: sent, link: \`[Defend](~selected|defend||\${sent})\` })));
    on("clicked:defend", (info) => setAttrs({ b: info.originalRollId }));`;
  const markup = `${basics + action("defend")}<rolltemplate class="sheet-rolltemplate-hit">${template}</rolltemplate>`;
  const [ada, bo] = await pair(script, { markup });
  await ada.click("go");
  await bo.clickCard("Defend");
  expect([ada.get("b"), bo.get("b")]).toEqual(["", "Ab+/c=|d"]);
});

test("the newest card is clicked, unless another is given", async () => {
  const sheet = await open(`on("clicked:go", (info) => setAttrs({ a: info.originalRollId }));`);
  await sheet.send("[Again](~go||old)\n[Again](~go||new)\nchatter");
  await sheet.clickCard("Again");
  expect(sheet.get("a")).toBe("new");
  await sheet.clickCard("Again", { card: sheet.chat[0] });
  expect(sheet.get("a")).toBe("old");
  await expect(sheet.clickCard("Agian")).rejects.toThrow('No card in chat has a button "Agian". Did you mean "Again"?');
});

test("a worker's button that names nobody rests on a quirk", async () => {
  const script = `on("clicked:go", () => startRoll("[Mark](~mark)", ({ rollId }) => finishRoll(rollId)));`;
  const markup = basics + roll("mark", "@{character_name}");
  const [ada, bo] = await pair(script, { markup });
  await ada.click("go");
  await bo.clickCard("Mark");
  expect(texts(ada)).toEqual(["Mark", "Ada"]);
  const [harsh] = await pair(script, { markup, quirks: { workerButtonsKnowCharacter: false } });
  await harsh.click("go");
  await expect(harsh.clickCard("Mark")).rejects.toThrow("the button does not say whose it is");
});

test("with several characters the player picks each target, once", async () => {
  const [ada] = await pair("", { answers: { Foe: "Cy" } });
  await ada.openCharacter({ attrs: { character_name: "Cy", a: 3 } });
  await ada.send("@{target|a} @{target|Foe|a} @{target|Foe|character_name}");
  ada.answer("Target", null);
  await ada.send("@{target|a}");
  expect(texts(ada)).toEqual(["2 3 Cy"]);
  expect(ada.queries.map(({ prompt }) => prompt)).toEqual(["Target", "Foe", "Target"]);
  expect(ada.queries[0].options.map(({ label }) => label)).toEqual(["Ada", "Bo", "Cy"]);
});

test("an unknown character is named", async () => {
  const [ada] = await pair("", { players: ["Pat"], tokenSelected: false });
  await expect(ada.send("@{Adda|a|max}")).rejects.toThrow('no character is named "Adda". Did you mean "Ada"?');
  await expect(ada.send("%{Nobody|go}")).rejects.toThrow('no character is named "Nobody".');
  await expect(ada.send("%{selected|go}")).rejects.toThrow("no token is selected");
  await expect(ada.send("/w Nobody hi")).rejects.toThrow('No player or character is named "Nobody".');
  await ada.send("/w pat one\r\n/w Bo two\n/w GM three");
  expect(texts(ada)).toEqual(["one", "two", "three"]);
});

import { expect, test } from "vitest";
import { mockRoll20 } from "../../src/harness/index.ts";
import { action, basics, hearing, notes, open, roll, texts } from "./support.ts";

const counter = `let clicks = 0;
  on("clicked:go", () => getAttrs(["a"], ({ a }) => setAttrs({ a: +a + 1, b: ++clicks })));`;

async function pair(script, options) {
  const ada = await open(script, options);
  return [ada, await ada.openViewer()];
}

test("a viewer shares the character's attributes and the chat, but not the worker's variables", async () => {
  const [ada, bo] = await pair(counter + hearing("sheet:opened"));
  expect([bo.id, notes(ada)]).toEqual([ada.id, ["sheet:opened", "sheet:opened"]]);
  await ada.click("go");
  await ada.click("go");
  await bo.click("go");
  expect([ada.attrs(), bo.attrs()]).toEqual([
    { a: "3", b: "1" },
    { a: "3", b: "1" },
  ]);
  await bo.send("@{a}");
  expect(texts(ada)).toEqual(["3"]);
});

test("two players' clicks overlap as one player's do", async () => {
  const [ada, bo] = await pair(counter);
  await Promise.all([ada.click("go"), bo.click("go")]);
  expect(ada.get("a")).toBe("1");
});

test.each([
  [false, [0]],
  [true, [0, 1]],
])("with otherViewersRunHandlers %s, a change runs in these browsers: %j", async (otherViewersRunHandlers, runs) => {
  const script = `let clicks = 0; on("clicked:go", () => clicks++); on("change:a", () => note(clicks));`;
  const [ada, bo] = await pair(script, { quirks: { otherViewersRunHandlers } });
  await ada.click("go");
  await bo.set("a", "x");
  expect(notes(ada).sort()).toEqual(runs);
});

test("a hold catches only its own browser's calls, and closing that browser loses its work", async () => {
  const [ada, bo] = await pair(counter);
  const late = bo.holdReply("getAttrs");
  await ada.click("go");
  await bo.click("go");
  await ada.click("go");
  await ada.click("go");
  await late.release();
  expect(ada.get("a")).toBe("2");
  const click = bo.click("go");
  bo.close();
  await click;
  await expect(bo.click("go")).rejects.toThrow("closed");
  await ada.click("go");
  expect(ada.get("a")).toBe("3");
});

test("closing the first browser closes the others", async () => {
  const [ada, bo] = await pair("");
  ada.close();
  await expect(bo.settle()).rejects.toThrow("closed");
  await expect(ada.openViewer()).rejects.toThrow("closed");
});

test("two workers make different row ids", async () => {
  const [ada, bo] = await pair(`on("sheet:opened", () => note(generateRowID()));`);
  await bo.settle();
  expect(new Set(notes(ada)).size).toBe(2);
});

test("a card's button runs in the browser that pressed it, whichever character it names", async () => {
  const markup = basics + action("hit") + roll("card", "[Hit](~hit)");
  const [ada, bo] = await pair(`${counter} on("clicked:hit", () => note(clicks));`, { markup });
  const foe = await ada.openCharacter();
  await ada.click("go");
  await foe.click("card");
  await bo.clickCard("Hit");
  await ada.clickCard("Hit");
  expect(notes(ada)).toEqual([0, 1]);
});

test("a mock's viewer runs a second copy of the source", async () => {
  const mock = mockRoll20();
  const { on, setAttrs } = mock.globals;
  const source = (clicks = 0) => on("clicked:go", () => setAttrs({ clicks: ++clicks }));
  source();
  await expect(mock.openViewer()).rejects.toThrow("its own copy");
  const bo = await mock.openViewer(async () => source(await 10));
  await mock.click("go");
  expect(bo.get("clicks")).toBe("1");
  await bo.click("go");
  expect(mock.get("clicks")).toBe("11");
  mock.reset();
  await expect(bo.click("go")).rejects.toThrow("closed");
});

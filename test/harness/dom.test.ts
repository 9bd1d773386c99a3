// Every test that needs a document is here, since jsdom is slow to load.
import { fireEvent, within } from "@testing-library/dom";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { mockRoll20 } from "../../src/harness/index.ts";
import { action, basics, gear, hearing, inputs, notes, open, roll, texts } from "./support.ts";

async function show(markup, { script = "", ...options } = {}) {
  const sheet = await open(script, { markup, ...options });
  const all = (selector) => [...sheet.document.querySelectorAll(selector)];
  return { sheet, all, one: (selector) => all(selector)[0], screen: within(sheet.document.body) };
}

const type = (element, value) => fireEvent.change(element, { target: { value } });

describe("fields", () => {
  test("text is stored on change, not on each key, and shows wherever it is named", async () => {
    const markup = `${inputs("a", "A")}<textarea name="attr_a"></textarea><span name="attr_a"></span><img name="attr_a">`;
    const { sheet, all, one } = await show(markup, { script: hearing("change:a") });
    fireEvent.input(one("input"), { target: { value: "<b" } });
    expect(sheet.attrs()).toEqual({});
    type(one("input"), "<b>");
    await sheet.settle();
    expect([sheet.attrs(), notes(sheet)]).toEqual([{ a: "<b>" }, ["change:a"]]);
    expect(all("input, textarea").map(({ value }) => value)).toEqual(["<b>", "<b>", "<b>"]);
    expect([one("span").textContent, one("img").getAttribute("src")]).toEqual(["<b>", "<b>"]);
  });

  test("checkboxes store their value or 0, and those that share a name act as one group", async () => {
    const box = (attributes) => `<input type="checkbox" ${attributes}>`;
    const { sheet, all } = await show(
      box('name="attr_x" value="1"') + box('name="attr_x" value="2"') + box('name="attr_y"'),
    );
    const [first, second, bare] = all("input");
    for (const element of [first, second, bare]) element.click();
    expect([sheet.attrs(), first.checked, second.checked]).toEqual([{ x: "2", y: "on" }, false, true]);
    second.click();
    await sheet.set("y", false);
    expect([sheet.attrs(), bare.checked]).toEqual([{ x: "0", y: "0" }, false]);
    await sheet.set("y", true);
    expect(bare.checked).toBe(true);
  });

  test("radios and selects show nothing for a value that they do not offer, and keep it", async () => {
    const markup = `<input type="radio" name="attr_x" value="1" checked><input type="radio" name="attr_x" value="2">
      <select name="attr_x"><option>1</option><optgroup><option>2</option></optgroup></select>`;
    const { sheet, all, one } = await show(markup);
    all("input")[1].click();
    expect([one("select").value, all("optgroup")]).toEqual(["2", []]);
    await sheet.set("x", 9, { source: "api" });
    expect([all(":is(input):checked"), one("select").selectedIndex, sheet.get("x")]).toEqual([[], -1, "9"]);
    const other = await show(markup, { attrs: { x: 9 }, quirks: { unknownOptionShowsFirst: true } });
    expect(other.one("select").value).toBe("1");
  });

  test.each([
    [false, 1],
    [true, 2],
  ])(
    "a hidden input's value attribute follows; with valueAttributeFollows %s, %i inputs match",
    async (follows, count) => {
      const markup = `<input type="hidden" name="attr_a" value="main">${inputs("a")}`;
      const { sheet, all } = await show(markup, { quirks: { valueAttributeFollows: follows } });
      await sheet.set("a", "gear");
      expect(all('input[value="gear"]')).toHaveLength(count);
    },
  );

  test("a disabled input works out its formula, through other formulas, and ignores writes", async () => {
    const formula = (name, value) => `<input type="number" name="attr_${name}" value="${value}" disabled>`;
    const markup = `${inputs("a")}${formula("half", "floor(@{a} / 2)")}${formula("sum", "@{half} + 1")}`;
    const { sheet, all } = await show(markup + formula("loop", "@{loop}"), { attrs: { a: 7 } });
    const shown = () => all(":disabled").map(({ value }) => value);
    expect(shown()).toEqual(["3", "4", ""]);
    await sheet.set("a", 20);
    await sheet.set("sum", 99, { source: "api" });
    expect([shown(), sheet.get("half")]).toEqual([["10", "11", ""], "floor(@{a} / 2)"]);
  });

  test("a disabled input may also group with square brackets, or show text", async () => {
    const values = ["[@{a} + 1] * 2", "Helm", "@{b}", "@{nowhere}"];
    const markup = values.map((value, place) => `<input name="attr_x${place}" value="${value}" disabled>`).join("");
    const { all } = await show(markup, { attrs: { a: 2, b: "kg" } });
    expect(all("input").map(({ value }) => value)).toEqual(["6", "Helm", "kg", ""]);
  });

  test("buttons click and roll, and an error reaches the next settle", async () => {
    const markup = `${action("go")}<button type="roll" value="[[2]]"><b>Roll</b></button>`;
    const { sheet, screen } = await show(markup, { script: `on("clicked:go", () => { throw new Error("no"); });` });
    screen.getByText("Roll").click();
    screen.getByRole("button", { name: "go" }).click();
    await expect(sheet.settle()).rejects.toThrow("no");
    expect(sheet.chat).toMatchObject([{ text: "2" }]);
  });

  test.each([
    ["", ["clicked:go"]],
    ['<button type="button"></button>', ["clicked:go"]],
    ["<button hidden disabled></button>", []],
  ])("Enter in a field stores it, then presses the first submit button; after %j that is %j", async (first, heard) => {
    const markup = `${first}${action("go")}${action("stop")}${inputs("a")}<textarea name="attr_b"></textarea>`;
    const { sheet, one } = await show(markup, { script: hearing("change:a clicked:go clicked:stop") });
    fireEvent.keyDown(one("textarea"), { key: "Enter" });
    fireEvent.input(one("input"), { target: { value: "typed" } });
    fireEvent.keyDown(one("input"), { key: "Enter" });
    await sheet.settle();
    expect([sheet.attrs(), notes(sheet)]).toEqual([{ a: "typed" }, ["change:a", ...heard]]);
  });

  test("each character has a document of its own", async () => {
    const { sheet, one } = await show(inputs("a"), { attrs: { a: "one" } });
    const other = await sheet.openCharacter({ attrs: { a: "two" } });
    expect([one("input").value, other.document.querySelector("input").value]).toEqual(["one", "two"]);
  });
});

describe("rows", () => {
  const attrs = { "repeating_gear_-A_item": "ax", "repeating_gear_-b_item": "bow", "repeating_gear_-C_item": "cup" };
  const items = (all) => all(".repitem [name=attr_item]").map(({ value }) => value);

  test("they sit in Roll20's wrapper, and one made under a lower-cased id is marked broken", async () => {
    const { all, one } = await show(gear, { attrs });
    const path = `#dialog-window.ui-dialog > .characterviewer > .tab-content > form.sheetform > .charsheet >
      fieldset.repeating_gear + .repcontainer[data-groupname=repeating_gear]`;
    expect(all(`${path} > .repitem > .itemcontrol > .repcontrol_del + .repcontrol_move`)).toHaveLength(3);
    expect(all(".repitembroken").map(({ dataset }) => dataset.reprowid)).toEqual(["-b"]);
    expect([one(".btn.btn-danger.pictos.repcontrol_del").textContent, one("a.btn:not(.pictos)").textContent]).toEqual([
      "#",
      "≡",
    ]);
    expect(one(".charsheet").classList).toContain("lang-en");
    expect(one("fieldset").style.display).toBe("none");
  });

  test("the player adds, fills, uses and deletes one, and a second fieldset shows the same rows", async () => {
    const script = hearing("change:repeating_gear:item clicked:repeating_gear:use remove:repeating_gear");
    const { sheet, all, one } = await show(gear + gear, { script });
    one(".repcontrol_add").click();
    type(one(".repitem input"), "rope");
    expect([items(all), sheet.rows("gear")[0].get("item")]).toEqual([["rope", "rope"], "rope"]);
    one(".repitem [type=action]").click();
    one(".repcontrol_edit").click();
    one(".editmode .repcontrol_del").click();
    await sheet.settle();
    expect([items(all), sheet.attrs(), notes(sheet).length]).toEqual([[], {}, 3]);
  });

  test("the player moves one by dragging or by key", async () => {
    const { sheet, all, one } = await show(gear, { attrs });
    fireEvent.pointerDown(one(".repcontrol_move"));
    fireEvent.pointerUp(all(".repitem")[2]);
    expect(items(all)).toEqual(["bow", "cup", "ax"]);
    fireEvent.keyDown(all(".repcontrol_move")[1], { key: "ArrowUp" });
    expect([items(all), sheet.get("_reporder_repeating_gear")]).toEqual([["cup", "bow", "ax"], "-C,-b,-A"]);
  });

  test("each has its own radio group and its own formulas", async () => {
    const markup = `${inputs("a")}<fieldset class="repeating_gear"><input type="radio" name="attr_size" value="1" checked>
      <input type="radio" name="attr_size" value="2"><input name="attr_sum" value="@{size} + @{a}" disabled></fieldset>`;
    const { sheet, all } = await show(markup, { attrs: { ...attrs, a: 0 } });
    all('.repitem [value="2"]')[1].click();
    await sheet.set("a", 10);
    expect(all(".repitem :checked").map(({ value }) => value)).toEqual(["1", "2", "1"]);
    expect(all(".repitem :disabled").map(({ value }) => value)).toEqual(["11", "12", "11"]);
  });

  test("rowNamesRewritten puts the id into every name", async () => {
    const { one } = await show(gear, { attrs, quirks: { rowNamesRewritten: true } });
    expect(one(".repitem input").name).toBe("attr_repeating_gear_-A_item");
  });
});

describe("what Roll20 does to the markup", () => {
  const markup = `<main id="m" class="box sheet-own repeating_x" onclick="x()" data-k="1" aria-label="Main"><p class="row">text</p></main>
    <div id="d" class="box sheet-own"><svg></svg><style></style><script>x()</script><a href="javascript:x()">link</a></div>`;

  test("scripts, styles and handlers go; ids, classes and ARIA stay", async () => {
    const { all, one } = await show(markup);
    expect(all("body :is(svg, style, script, [onclick], [href])")).toEqual([]);
    expect(one("main#m.box[data-k][aria-label]")).toBeDefined();
    expect((await show(markup, { quirks: { keepsExtraAttributes: false } })).all("[data-k]")).toEqual([]);
  });

  test("legacy sanitizing also prefixes classes, and drops ids and newer elements", async () => {
    const { all, one } = await show(markup, { legacy: true });
    expect(all(".charsheet :is(main, a, [id])")).toEqual([]);
    expect([one("p").className, one(".charsheet > div").className]).toEqual(["sheet-row", "sheet-box sheet-own"]);
  });

  test("translations fill text, attributes, variables, lists and dynamic spans; a missing key is red", async () => {
    const translation = { hi: "<b>Hallo</b> {{0}}", tip: "Tipp", order: "b,a", fire: "Feuer" };
    const { sheet, all, one } = await show(
      `<h1 data-i18n="hi" data-i18n-vars="Ada" data-i18n-title="tip">Hi</h1><h2 data-i18n="gone">Fallback</h2>
      <ul data-i18n-list="order"><li data-i18n-list-item="a">a</li><li data-i18n-list-item="b">b</li></ul>
      <span name="attr_a" data-i18n-dynamic></span>`,
      { translation },
    );
    await sheet.set("a", "fire");
    expect([one("h1").innerHTML, one("h1").title]).toEqual(["<b>Hallo</b> Ada", "Tipp"]);
    expect(one("h2").innerHTML).toBe('<span style="color: red;">[gone]</span>');
    expect(all("li, [name]").map(({ textContent }) => textContent)).toEqual(["b", "a", "Feuer"]);
  });
});

describe("what a worker does to the screen", () => {
  test("$20 changes classes, even before the DOM is asked for, and stores nothing", async () => {
    const script = `on("sheet:opened", () => { $20("p").addClass("a b").removeClass("old"); $20("::bad::").addClass("x"); });
      on("clicked:go", () => $20("p").toggleClass("a"));`;
    const { sheet, one } = await show(`<p class="old"></p>${basics}`, { script });
    expect(one("p").className).toBe("a b");
    await sheet.click("go");
    expect([one("p").className, sheet.attrs()]).toEqual(["b", {}]);
  });

  test("$20 hears the mouse, with the character active", async () => {
    const script = `$20("p").on("click", (e) => setAttrs({ a: e.shiftKey + e.htmlAttributes.title }));
      $20("p").on("mouseenter", () => note("entered"));`;
    const { sheet, one } = await show('<p title="!"><b></b></p>', { script });
    fireEvent.click(one("b"), { shiftKey: true });
    fireEvent.mouseEnter(one("p"));
    await sheet.settle();
    expect([sheet.get("a"), notes(sheet)]).toEqual(["true!", ["entered"]]);
  });

  test("populateListOptions fills a select, which still shows its attribute", async () => {
    const script = `on("sheet:opened", () => populateListOptions({ elemSelector: "select", callback: () => note("done"),
      optionsArray: [{ label: "One", value: "1" }, { label: "Two", value: "2" }] }));`;
    const { sheet, one } = await show('<select name="attr_a"><option>old</option></select>', {
      script,
      attrs: { a: 2 },
    });
    expect([one("select").textContent, one("select").value, notes(sheet)]).toEqual(["OneTwo", "2", ["done"]]);
  });
});

test("a row is on another viewer's screen only once it is stored, and goes from both", async () => {
  const ada = await open(hearing("remove:repeating_gear"));
  const bo = await ada.openViewer();
  const shown = () => Array.from(bo.document.querySelectorAll(".repitem [name=attr_item]"), ({ value }) => value);
  const row = await ada.addRow("gear");
  expect(shown()).toEqual([]);
  await row.set("item", "rope");
  expect(shown()).toEqual(["rope"]);
  await bo.rows("gear")[0].remove();
  expect([shown(), ada.rows("gear"), notes(ada)]).toEqual([[], [], ["remove:repeating_gear"]]);
});

test("a roll that like signs make 0 is logged, and an auto-calc field takes them", async () => {
  const markup = `${inputs("a")}<input type="number" name="attr_sum" value="5-@{a}" disabled>`;
  const sheet = await open("", { markup, attrs: { a: "-2" } });
  await sheet.send("[[@{sum}]]");
  expect([texts(sheet), sheet.logs]).toEqual([["0"], [{ level: "warn", text: expect.stringContaining('"5--2"') }]]);
  expect(sheet.document.querySelector("[name=attr_sum]").value).toBe("7");
});

test("chat decodes an entity with no semicolon, and leaves an address alone", async () => {
  const sheet = await open("", { markup: roll("go", "&#91&#91 1 &#93&#93 R&D ?a&copy=1 &amp#65;") });
  sheet.document.querySelector("button").click();
  await sheet.settle();
  expect(texts(sheet)).toEqual(["[[ 1 ]] R&D ?a&copy=1 &#65;"]);
});

test("the mock and a built sheet both work under fake timers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const mock = mockRoll20();
  mock.globals.on("change:a", () => mock.globals.getAttrs(["a"], ({ a }) => mock.globals.setAttrs({ b: a })));
  const sheet = await open(`on("change:a", () => getAttrs(["a"], ({ a }) => setAttrs({ b: a })));`);
  await Promise.all([mock.set("a", 1), sheet.set("a", 2)]);
  expect([mock.get("b"), sheet.document.querySelector("[name=attr_b]").value]).toEqual(["1", "2"]);
});

test("the manifest says how the document is sanitized", async () => {
  const sheet = await open("", { markup: '<p class="box"></p>', manifest: { legacy: true } });
  expect(sheet.document.querySelector("p").className).toBe("sheet-box");
});

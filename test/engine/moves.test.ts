// Every event is a move, so each can refuse, post, roll and be a step.
import { describe, expect, test } from "vitest";
import { accept, macro, refuse, rollThen, undo } from "../../src/engine/index.ts";
import { clickTimes, expectValues } from "../support/play.ts";
import { htmlOf, play } from "./support.ts";

const dieOf = (sides) => macro`&{template:default} {{die=[[1d${sides}]]}}`;

describe("opening", () => {
  test("changes nothing if one of its values is refused", async () => {
    const sheet = await play((s) =>
      s.onOpen({ changes: { a: s.whole("a"), b: s.whole("b", { max: 5 }) } }, () => ({ a: 1, b: 9 })),
    );
    expect([sheet.get("a"), sheet.get("b")]).toEqual([undefined, undefined]);
    expect(sheet.get("notice")).toBe("B must be a whole number of 5 or less.");
  });

  test("can post, and roll", async () => {
    const declare = (s) => {
      s.onOpen({ changes: {} }, () => accept({}, { post: macro`Welcome` }));
      s.onOpen({ changes: { luck: s.whole("luck") } }, () => rollThen(dieOf(6), ({ die }) => ({ luck: die.result })));
    };
    const sheet = await play(declare, { dice: [4] });
    expect([sheet.chat[0].text, sheet.get("luck")]).toEqual(["Welcome", "4"]);
  });
});

function wounds(s) {
  s.use(undo());
  const [hp, wound] = [s.whole("hp", { min: 0, initial: 10 }), s.text("wound")];
  s.onEdit(wound, { changes: { hp, wound } }, (v, typed) =>
    accept({ hp: v.hp - (Number(typed) || 0), wound: "" }, { step: "the wound" }),
  );
}

describe("an edit that acts", () => {
  test("can be a step", async () => {
    const sheet = await play(wounds);
    await sheet.set("wound", 3);
    expectValues(sheet, { hp: 7, undo_label: "Undo the wound" });
    await sheet.click("undo");
    expect(sheet.get("hp")).toBe("10");
  });

  test.each([1, 2])("acts once where %i browsers each run the handlers", async (viewers) => {
    const sheet = await play(wounds, { quirks: { otherViewersRunHandlers: true } });
    if (viewers > 1) await sheet.join();
    await sheet.set("wound", 3);
    expectValues(sheet, { hp: 7, wound: "" });
  });

  test("acts once if the reply to its write is lost", async () => {
    const sheet = await play(wounds);
    sheet.holdReply("setAttrs");
    await sheet.set("wound", 3);
    await sheet.tick(6000);
    await sheet.reopen();
    expectValues(sheet, { hp: 7, wound: "" });
  });

  test("is put back over a write that was on its way for so long that the sheet went on", async () => {
    const sheet = await play(wounds);
    const write = sheet.holdCall("setAttrs");
    await sheet.set("wound", 3);
    await sheet.tick(6000);
    await sheet.reopen();
    await sheet.set("wound", 2);
    await write.release();
    expectValues(sheet, { hp: 5, wound: "" });
  });

  test("ends on what was chosen last, however its reads and writes cross the edits", async () => {
    const sheet = await play((s) => {
      const steps = s.whole("steps");
      const ranks = ["Poor", "Fair", "Good"];
      const rank = s.derived("rank", { steps }, (v) => ranks[v.steps]);
      s.onEdit(rank, { changes: { steps } }, (_, typed) => ({ steps: ranks.indexOf(typed) }));
    });
    const read = sheet.holdCall("getAttrs");
    await sheet.set("rank", "Fair");
    await sheet.set("rank", "Good");
    const write = sheet.holdCall("setAttrs");
    await read.release();
    await sheet.set("rank", "Fair");
    await write.release();
    expectValues(sheet, { rank: "Fair", steps: 1 });
  });

  test("may hear a list of fields, and learns which it was, what it held and who changed it", async () => {
    const heard = [];
    const sheet = await play((s) =>
      s.onEdit([s.text("a"), s.text("b")], { changes: {} }, (_, typed, edit) => {
        heard.push({ typed, ...edit });
        return {};
      }),
    );
    await sheet.set("b", "x");
    await sheet.set("b", "y", { source: "api" });
    expect(heard).toEqual([
      { typed: "x", field: "b", previous: "", byPlayer: true },
      { typed: "y", field: "b", previous: "x", byPlayer: false },
    ]);
  });
});

describe("drops that overlap", () => {
  function pack(s) {
    const items = s.section("items");
    const added = items.added({ name: items.text("name"), about: items.text("about"), cost: items.text("cost") });
    s.onDrop({ changes: { added } }, (_, { name, content, data }) => ({
      added: [{ name, about: content, cost: data.Cost ?? "" }],
    }));
  }
  const html = htmlOf(pack);
  const itemsOf = (sheet) => sheet.rows("items").map((row) => ["name", "about", "cost"].map(row.get).join());
  const rope = { name: "Rope", content: "Long", data: { Cost: 1 } };

  test("both land, unmixed", async () => {
    const sheet = await play(pack, { html });
    await Promise.all([sheet.drop(rope), sheet.drop({ name: "Lamp", content: "Bright", data: { Cost: 5 } })]);
    expect(itemsOf(sheet)).toEqual(["Rope,Long,1", "Lamp,Bright,5"]);
  });

  test("a page that cannot be told from the one before it is named as lost", async () => {
    const sheet = await play(pack, { html });
    await Promise.all([sheet.drop(rope), sheet.drop({ ...rope, name: "Cord" })]);
    expect(itemsOf(sheet)).toEqual(["Rope,Long,1"]);
    expect(sheet.get("notice")).toBe("Cord was dropped before the last page had landed. Drop it again.");
  });
});

describe("a click", () => {
  function chapters(s) {
    const count = s.whole("count");
    const next = (v) => ({ count: v.count + 1 });
    s.action("end", { changes: { count }, once: true }, next);
    s.action("gain", { changes: { count } }, next);
    for (const name of ["left", "right"]) s.action(name, { changes: { count }, once: "side" }, next);
    s.action("fail", { changes: {} }, () => refuse("Not *now*."));
    s.action("mutter", { changes: {}, whispers: true }, () => refuse("Not *now*."));
    s.action("fumble", { changes: { count } }, () => rollThen(macro`{{die=[[1d]]}}`, () => ({ count: 99 })));
    const spend = s.cardAction("spend", { changes: { count }, once: true }, (v, { payload }) =>
      payload[0] ? next(v) : refuse("Spent."),
    );
    const buttons = [1, 2, 0].map((which) => spend.button(`Extra ${which}`, [which]));
    s.action("offer", { changes: {} }, () => accept({}, { post: macro`${buttons}` }));
  }

  test("counts once when it is doubled, if its button says so", async () => {
    const sheet = await play(chapters);
    await clickTimes(sheet, "end", 2);
    expect(sheet.get("count")).toBe("1");
    await sheet.click("end");
    await clickTimes(sheet, "gain", 2);
    expect(sheet.get("count")).toBe("4");
    await Promise.all([sheet.click("left"), sheet.click("right"), sheet.click("end")]);
    expect(sheet.get("count")).toBe("6");
  });

  test("is a double one for 400 ms, and for as long as Roll20 has not answered the first", async () => {
    const sheet = await play(chapters, { timerWait: 0 });
    const countAfter = async (wait) => {
      await sheet.tick(wait);
      await sheet.click("end");
      return sheet.get("count");
    };
    expect([await countAfter(0), await countAfter(399), await countAfter(1)]).toEqual(["1", "1", "2"]);
    const read = sheet.holdReply("getAttrs");
    await countAfter(400);
    await countAfter(2000);
    await read.release();
    expect(sheet.get("count")).toBe("3");
  });

  test("on a card counts once whatever its payload, and whispers a refusal", async () => {
    const sheet = await play(chapters);
    await sheet.click("offer");
    await Promise.all([sheet.clickCard("Extra 1"), sheet.clickCard("Extra 2")]);
    expect(sheet.get("count")).toBe("1");
    await sheet.clickCard("Extra 0");
    expect(sheet.chat.at(-1)).toMatchObject({ text: "Spent.", whisper: "gm" });
  });

  test.each([
    ["fail", true, []],
    ["mutter", true, ["Not *now*."]],
    ["fail", false, ["Not *now*."]],
  ])("on %s, where a status line is %s, whispers %j", async (name, hasStatusLine, whispers) => {
    const sheet = await play(chapters, { script: { hasStatusLine } });
    await sheet.click(name);
    expect(sheet.chat.map(({ text }) => text)).toEqual(whispers);
  });

  test("does not wait for dice that cannot be rolled", async () => {
    const sheet = await play(chapters, { strict: false, timerWait: 0 });
    await sheet.click("fumble");
    await sheet.click("gain");
    expect(sheet.get("count")).toBe("1");
  });
});

test("an action cannot write a number that its select does not offer", async () => {
  const sheet = await play((s) => {
    const die = s.whole("die", { options: [4, 8].map((value) => ({ value, label: `d${value}` })) });
    s.action("shrink", { changes: { die } }, () => ({ die: 5 }));
  });
  await sheet.click("shrink");
  expect([sheet.get("die"), sheet.get("notice")]).toEqual([undefined, "Die must be one of: d4, d8."]);
});

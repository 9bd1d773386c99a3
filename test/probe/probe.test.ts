import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { checkSheet } from "../../src/check/index.ts";
import { openSheet } from "../../src/harness/index.ts";
import { defaultQuirks } from "../../src/harness/quirks.ts";
import { answerAttribute, covered, measuredAlone, questions } from "../../src/probe/coverage.ts";

const dir = mkdtempSync(join(tmpdir(), "orbwright-probe-"));
afterAll(() => rmSync(dir, { recursive: true }));
const probe = (...args) =>
  spawnSync(process.execPath, [inPackage("lib/cli.js"), "probe", ...args], { encoding: "utf8" });
const written = probe(join(dir, "new"));
const [html, css] = ["sheet.html", "sheet.css"].map((name) => readFileSync(join(dir, "new", name), "utf8"));

const otherWay = {
  ...Object.fromEntries(Object.entries(defaultQuirks).map(([name, value]) => [name, !value])),
  entityDecodingPasses: 2,
  duplicateField: "first",
  fateFaces: "d3",
  computedFieldLimit: 50,
  trackerTakes: "computed",
  cancelledQuery: "blank",
};
const only = (quirks, names) => Object.fromEntries(names.map((name) => [name, quirks[name]]));
const resultOf = (sheet) => JSON.parse(sheet.get("probe_result"));

async function run(quirks) {
  // Three buttons are meant to fail, each under one quirk.
  const sheet = await openSheet({
    html,
    quirks,
    allowErrors: [/does not say whose it is/, /expanded before attributes/, /only in %/],
  });
  onTestFinished(() => sheet.close());
  await sheet.click("run");
  return sheet;
}

/** Does what the sheet says, and answers its questions by looking. */
async function lendAHand(sheet) {
  const { document } = sheet;
  document.head.innerHTML = `<style>${css.slice(css.indexOf(".charsheet .probe [hidden]"))}</style>`;
  const isShown = (element) => document.defaultView.getComputedStyle(element).display !== "none";
  const wordIn = (selector) => [...document.querySelectorAll(`${selector} ~ b`)].find(isShown).textContent;
  const say = (quirk, seen) =>
    sheet.set(answerAttribute(quirk), String(questions[quirk].answers.find(([label]) => label === seen)[1]));

  await say("orderWritesMoveRows", document.querySelector(".repitem .probe-tree").value);
  await say("rowNamesRewritten", wordIn(".repitem .probe-tree"));
  await sheet.rows("trees")[0].click("press");
  await say("valueAttributeFollows", wordIn(".probe-weather"));
  await say(
    "unknownOptionShowsFirst",
    document.querySelector("[name=attr_probe_unlisted]").selectedOptions[0]?.text ?? "Nothing",
  );

  await sheet.click("nested_call");
  await sheet.click("id_call");
  await sheet.click("stored_call");
  await sheet.click("card");
  const [, a, b, c, d] = /^A(.*) B(.*) C(.*) D(.*) First/s.exec(sheet.chat.at(-1).text);
  await say("computedFieldLimit", String(Math.max(...a.split(" "))));
  await say("templateKeysIgnoreCase", b);
  await say("entityDecodingPasses", c);
  await say("newlineMarkBreaks", d.includes("\n") ? "Two lines" : "One line, with NEWLINE in it");
  await sheet.clickCard("First");
  await sheet.clickCard("Second");

  sheet.answer("Press Cancel", null);
  await sheet.click("query");
  await sheet.click("turn");
  await say("trackerTakes", String(sheet.turnOrder[0].total));
  await sheet.drop({ name: "Rope" });
  await sheet.rename("Ada");
  await sheet.click("renamed");
  await sheet.set("probe_watched", true);
  await sheet.reopen();
  await sheet.click("reopened");
}

test("the command writes two files, replaces its own, and leaves anyone else's alone", () => {
  expect([written.status, written.stdout]).toEqual([0, expect.stringContaining("Run the probe")]);
  expect(probe(join(dir, "new")).status).toBe(0);
  writeFileSync(join(dir, "sheet.css"), "mine");
  expect(probe(dir)).toMatchObject({ status: 2, stderr: expect.stringContaining("sheet.css is not a probe") });
  expect(readFileSync(join(dir, "sheet.css"), "utf8")).toBe("mine");
});

test("the checker finds no error, and warns only of the doubts that it sets out to measure", async () => {
  const findings = await checkSheet({ html, css });
  const deliberate = {
    "default-conflict": "probe_twice",
    "unknown-attribute": "probe_absent",
    "roll-syntax": "twice=",
    "template-key": "Spelling",
    "play-order": "probe_result",
    "play-lost-update": 'double click on "run"',
    "play-no-effect": "probe_result",
    "play-lost-write": "probe_unlisted",
    "play-computed": "n11",
  };
  const isDeliberate = ({ severity, rule, message }) =>
    severity === "warning" && rule in deliberate && message.includes(deliberate[rule]);
  expect(findings.filter((finding) => !isDeliberate(finding))).toEqual([]);
}, 120_000);

test.each(measuredAlone)("it reads back %s, and lists it as the only difference", async (name) => {
  const sheet = await run(only(otherWay, [name]));
  expect(resultOf(sheet)).toEqual({ ...only(defaultQuirks, measuredAlone), [name]: otherWay[name] });
  expect(sheet.get("probe_differences")).toBe(
    `${name} is ${otherWay[name]}, but Orbwright assumes ${defaultQuirks[name]}`,
  );
});

test.each([
  ["as we assume", defaultQuirks],
  // A number that does not survive cannot be told from its text, so these two cannot both be turned.
  ["the other way", { ...otherWay, numbersSurvive: true }],
  [
    "mixed",
    {
      ...only(
        otherWay,
        covered.filter((_, index) => index % 2),
      ),
    },
  ],
])("with a hand it reads back all that it covers, %s, as JSON that quirks accepts", async (_, quirks) => {
  const sheet = await run(quirks);
  await lendAHand(sheet);
  expect(resultOf(sheet)).toEqual(only({ ...defaultQuirks, ...quirks }, covered));
  expect(resultOf(await run(resultOf(sheet)))).toEqual(only(resultOf(sheet), measuredAlone));
});

test("a double click and a second run give the same answers", async () => {
  const sheet = await openSheet({ html, quirks: { firstPreviousIsNew: true } });
  await Promise.all([sheet.click("run"), sheet.click("run")]);
  await sheet.click("run");
  expect(resultOf(sheet)).toEqual({ ...only(defaultQuirks, measuredAlone), firstPreviousIsNew: true });
  expect(sheet.rows("trees")).toHaveLength(2);
});

test("a wrong turn is no answer", async () => {
  const sheet = await run({});
  await sheet.click("query");
  await sheet.click("renamed");
  await sheet.click("reopened");
  expect(Object.keys(resultOf(sheet))).toEqual(measuredAlone);
  expect(sheet.get("probe_rename_note")).toBe("The name is still the same.");
});

test("the quirks that it leaves out are these", () => {
  const left = Object.keys(defaultQuirks).filter((name) => !covered.includes(name));
  expect(left).toEqual([
    "rowActionUnderscoresWork",
    "settingsFireEvents",
    "brokenTermEndsRoll",
    "namesBreakReferences",
  ]);
});

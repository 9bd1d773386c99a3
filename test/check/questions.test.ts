// The questions that playing asks of any sheet, each with a fault that only it finds.
import { testKinds } from "./kinds.ts";
import { action, number, output, roll, section, select, text, worker } from "./sheets.ts";

const box = (name, value) => `<input type="checkbox" name="attr_${name}" value="${value}">`;
/** Works `total` out from these fields, whenever one of those that are heard changes. */
const deriving = (names, code, heard = names) =>
  worker(
    `on("${heard.map((name) => `change:${name}`).join(" ")}", () => getAttrs(${JSON.stringify(names)}, (v) => { ${code} }));`,
  );
const summing = (sum) =>
  section("kit", number("mass")) +
  output("total") +
  worker(
    `on("change:repeating_kit remove:repeating_kit", () => getSectionIDs("kit", (ids) => getAttrs(ids.map((id) => "repeating_kit_" + id + "_mass"), (v) => { ${sum} })));`,
  );
const pair = number("vim") + number("wit") + output("total");
const size = select("size", { Small: "small", Large: "large", Huge: "huge" });
const tabs = (stored) => ({
  html: `<input type="hidden" class="tab" name="attr_tab" value="main">${action("main")}${action("kit")}${worker(
    `on("clicked:main", () => setAttrs({ tab: "main" })); on("clicked:kit", () => setAttrs({ tab: "${stored}" }));`,
  )}`,
  css: `.tab[value="main"] ~ .main, .tab[value="kit"] ~ .kit { display: block }`,
});
const manifest = { html: "a.html", css: "a.css", preview: "a.png", legacy: false };

testKinds(
  [
    // Does every roll roll, and does all of it count?
    [
      "play-roll warning 1",
      "a negative field after a minus",
      (sum) => number("edge", 'value="1" min="-2"') + roll("r", `[[2d6 - ${sum}]]`),
      "@{edge}",
      "(@{edge})",
    ],
    [
      "play-roll warning 1",
      "a negative answer after a minus",
      (sum) => roll("r", `[[2d6 - ${sum}]]`),
      "?{Modifier|0}",
      "(?{Modifier|0})",
    ],
    [
      "play-roll warning 3",
      "a modifier that a worker makes negative",
      (sum) =>
        number("vim", 'value="10"') +
        output("vim_mod") +
        deriving(["vim"], "setAttrs({ vim_mod: (+v.vim || 0) - 10 })") +
        roll("r", `[[9 - ${sum}]]`),
      "@{vim_mod}",
      "(@{vim_mod})",
    ],
    [
      "play-roll warning 1",
      "a negative that a worker rolls",
      (sum) =>
        number("mod") +
        action("go") +
        worker(
          `on("clicked:go", () => getAttrs(["mod"], (v) => startRoll("[[1d6-${sum}]]".replace("N", +v.mod || 0), (r) => finishRoll(r.rollId))));`,
        ),
      "N",
      "(N)",
    ],
    [
      "play-roll warning 1",
      "an option with a plus of its own",
      (sum) => select("aim", { None: "0", Careful: "+1d4" }) + roll("r", `[[1d6 + ${sum}]]`),
      "@{aim}",
      "(@{aim})",
    ],
    [
      "play-roll warning 1",
      "a field with no sign before it",
      (sign) => number("vim") + roll("r", `[[1d8 ${sign} @{vim}]]`),
      "",
      "+",
    ],
    [
      "play-roll warning 1",
      "an answer that cannot be rolled",
      (more) => roll("r", `[[1d6+?{Range|Near,0|Far${more}}]]`),
      "",
      ",2",
    ],
    [
      "play-roll warning 1",
      "too few dice",
      (count) => number("pool", 'value="1" min="-2"') + roll("r", `[[(${count})d6]]`),
      "@{pool}",
      "abs(@{pool})",
    ],
    ["play-roll warning 1", "a letter for a sign", (sign) => roll("r", `[[3d6${sign}10]]`), "x", "*"],

    // Can a player see every write?
    [
      "unknown-attribute warning 2",
      "another word for the field",
      (name) => number("vim") + output("total") + deriving(["vim"], `setAttrs({ ${name}: +v.vim })`),
      "sum",
      "total",
    ],
    [
      "unknown-attribute warning 1",
      "a copied handler that kept its target",
      (name) =>
        number("vim") +
        number("wit") +
        output("vim_mod") +
        output("wit_mod") +
        deriving(["vim"], "setAttrs({ vim_mod: +v.vim })") +
        deriving(["wit"], `setAttrs({ ${name}_mod: +v.wit })`),
      "vim",
      "wit",
    ],
    [
      "play-lost-write warning 2",
      "a row that is removed by its id alone",
      (start) =>
        section("kit", text("item") + action("drop")) +
        worker(
          `on("clicked:repeating_kit:drop", (event) => removeRepeatingRow("${start}" + event.sourceAttribute.split("_")[2]));`,
        ),
      "",
      "repeating_kit_",
    ],
    [
      "play-bad-value warning 2",
      "two signs",
      (sign) => number("vim") + output("total") + deriving(["vim"], `setAttrs({ total: ${sign} + (v.vim - 10) })`),
      '"+"',
      '(v.vim < 10 ? "" : "+")',
    ],
    [
      "play-bad-value warning 2",
      "digits that are joined",
      (read) =>
        pair + deriving(["vim", "wit"], `const n = (key) => ${read}(v[key]); setAttrs({ total: n("vim") + n("wit") })`),
      "",
      "Number",
    ],
    [
      "play-lost-write warning 2",
      "text in a number field",
      (sign) =>
        number("vim") +
        number("total", 'value="0" readonly') +
        deriving(["vim"], `setAttrs({ total: "${sign}" + (+v.vim || 0) })`),
      "+",
      "",
    ],
    ["play-lost-write warning 2", "a tab that the CSS does not know", tabs, "Kit", "kit"],
    [
      "play-two-writers warning 2",
      "old code beside the engine",
      (name) =>
        number("vim") +
        output("total") +
        output("note") +
        deriving(["vim"], `setAttrs({ ${name}: 1 })`) +
        worker('/* derives: total */\non("change:vim", () => setAttrs({ total: 2 }));'),
      "total",
      "note",
    ],

    [
      "play-two-writers warning 2",
      "an old handler of a button that the engine has",
      (name) =>
        action("rest") +
        action("camp") +
        output("total") +
        worker(`on("clicked:${name}", () => setAttrs({ total: 1 }));`) +
        worker('/* derives: */\non("clicked:rest", () => setAttrs({ total: 2 }));'),
      "camp clicked:rest",
      "camp",
    ],

    // Does each value of an input change anything?
    [
      "play-no-effect warning 1",
      "a field that is read and left out",
      (name) => pair + deriving(["vim", "wit"], `setAttrs({ total: +v.vim + +v.${name} })`),
      "vim",
      "wit",
    ],
    [
      "play-no-effect warning 1",
      "options in other capitals",
      (word) =>
        select("size", { S: "Small", L: "Large" }) +
        output("total") +
        deriving(["size"], `setAttrs({ total: { ${word}: 2 }[v.size] ?? 0 })`),
      "large",
      "Large",
    ],
    [
      "play-no-effect warning 1",
      "a fraction in a list",
      (read) =>
        select("share", { All: 1, Half: 0.5 }) +
        output("total") +
        deriving(["share"], `setAttrs({ total: 8 * ${read}(v.share) })`),
      "parseInt",
      "Number",
    ],
    [
      "play-no-effect warning 1",
      "a 0 that is taken for a blank",
      (fallback) =>
        number("count", 'value="1" min="0"') +
        output("total") +
        deriving(["count"], `setAttrs({ total: 2 * (+v.count || ${fallback}) })`),
      1,
      0,
    ],
    [
      "play-no-effect warning 2",
      "a 0 that is skipped",
      (test) => number("vim") + output("total") + deriving(["vim"], `${test} setAttrs({ total: 2 * v.vim })`),
      "if (+v.vim)",
      "",
    ],
    [
      "play-no-effect warning 1",
      "a tick that is read as a number",
      (value) =>
        box("aiming", value) +
        number("skill") +
        output("total") +
        deriving(["aiming", "skill"], "setAttrs({ total: (+v.skill || 0) * (Number(v.aiming) || 0) })"),
      "yes",
      "1",
    ],
    [
      "play-no-effect warning 1",
      "a fraction that is cut off",
      (read) =>
        section("kit", number("mass", 'value="0" step="0.1"') + output("total")) +
        worker(
          `on("change:repeating_kit:mass", (event) => setAttrs({ repeating_kit_total: 2 * ${read}(event.newValue) || 0 }));`,
        ),
      "parseInt",
      "Number",
    ],
    [
      "play-no-effect warning 1",
      "an option that a table lacks",
      (more) =>
        size + output("total") + deriving(["size"], `setAttrs({ total: { small: 1, large: 2${more} }[v.size] ?? 0 })`),
      "",
      ", huge: 4",
    ],
    [
      "play-no-effect warning 2",
      "a bonus that clearing its box leaves",
      (otherwise) =>
        box("shield", 1) +
        output("total") +
        deriving(["shield"], `if (v.shield === "1") setAttrs({ total: 2 }); ${otherwise}`),
      "",
      "else setAttrs({ total: 0 });",
    ],
    [
      "play-no-effect warning 2",
      "a number between two thresholds",
      (sign) =>
        number("vim") +
        output("total") +
        deriving(["vim"], `if (v.vim < 12) setAttrs({ total: 1 }); if (v.vim ${sign} 12) setAttrs({ total: 2 });`),
      ">",
      ">=",
    ],

    [
      "play-no-effect warning 1",
      "a tick that a roll reads as a number",
      (value) =>
        box("aiming", value) +
        action("go") +
        worker(
          'on("clicked:go", () => getAttrs(["aiming"], (v) => startRoll("[[1d6+" + (parseInt(v.aiming) || 0) + "]]", (r) => finishRoll(r.rollId))));',
        ),
      "on",
      "1",
    ],

    // Is a total the same in any order?
    [
      "play-stale warning 1",
      "two handlers that disagree",
      (sign) =>
        pair +
        deriving(["vim", "wit"], "setAttrs({ total: +v.vim + +v.wit })", ["vim"]) +
        deriving(["vim", "wit"], `setAttrs({ total: +v.vim ${sign} +v.wit })`, ["wit"]),
      "-",
      "+",
    ],
    [
      "play-stale warning 1",
      "a bonus that stacks",
      (base) =>
        box("rage", 1) +
        output("total") +
        deriving(["rage", "total"], `setAttrs({ total: ${base} + 2 * v.rage })`, ["rage"]),
      "+v.total",
      "0",
    ],
    [
      "play-stale warning 1",
      "a sum that needs a row",
      (test) => summing(`${test} setAttrs({ total: Object.values(v).reduce((sum, n) => sum + +n, 0) })`),
      "if (ids.length)",
      "",
    ],
    [
      "play-stale warning 1",
      "an input that only another handler hears",
      (heard) =>
        number("vim") +
        number("wit") +
        output("total") +
        output("twice") +
        deriving(["vim", "wit"], "setAttrs({ total: +v.vim + +v.wit })", heard) +
        deriving(["wit"], "setAttrs({ twice: 2 * v.wit })"),
      ["vim"],
      ["vim", "wit"],
    ],
    [
      "play-stale warning 1",
      "a listener that a silent write passes by",
      (silent) =>
        number("vim") +
        output("half") +
        output("total") +
        deriving(["vim"], `setAttrs({ half: v.vim / 2 }, { silent: ${silent} })`) +
        deriving(["half"], "setAttrs({ total: v.half * 4 })"),
      true,
      false,
    ],

    // Does every button have an effect?
    [
      "play-no-effect warning 1",
      "a button that its handler has no case for",
      (name) =>
        action("rest") +
        action("camp") +
        text("total", "readonly") +
        worker(
          `on("clicked:rest clicked:camp", ({ triggerName }) => { if (/rest|${name}/.test(triggerName)) setAttrs({ total: 1 }); });`,
        ),
      "sleep",
      "camp",
    ],

    [
      "play-exception error 2",
      "a default setting that the worker does not expect",
      (more) => ({
        html: `<input type="hidden" name="attr_era" value="old">${output("total")}${worker(`on("sheet:opened", () => getAttrs(["era"], (v) => setAttrs({ total: { old: [1]${more} }[v.era][0] })));`)}`,
        manifest: {
          ...manifest,
          useroptions: [{ attribute: "era", type: "select", options: ["Old|old", "New|modern"] }],
        },
      }),
      "",
      ", modern: [2]",
    ],
  ],
  { play: true },
);

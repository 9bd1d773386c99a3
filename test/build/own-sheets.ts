// A small sheet of each kind that a project can hold, by its files under sheet/.

/** A sheet.ts whose declarations start on line 3. */
export const sheetOf = (...lines) =>
  `import { accept, defineSheet, macro, refuse, transfer, undo, word } from "orbwright/sheet";
export default defineSheet((s) => {
${lines.join("\n")}
});
`;

/** An extension of the orb game, whose declarations start on line 4. */
export const extensionOf = (...lines) =>
  `import { orbGame } from "orbwright/game";
import { extend, macro, refuse, word } from "orbwright/sheet";
export default extend(orbGame, (s, base) => {
${lines.join("\n")}
});
`;

const luck = [
  'const luck = s.whole("luck", { min: 0, max: 9 });',
  's.derived("fortune", { luck }, (v) => 2 * v.luck);',
  's.action("pray", { changes: { luck } }, (v) => (v.luck < 9 ? { luck: v.luck + 1 } : refuse(word("lucky"))));',
];

const words = {
  "lang/en.json": { "field-luck": "Luck", lucky: "Lucky enough." },
  "lang/de.json": { "field-luck": "Glück", lucky: "Genug Glück." },
};

/** Each has an input `luck`, a `fortune` of twice that, and a button `pray` that adds to luck. */
export const KINDS = {
  "sheet.ts": { "sheet.ts": sheetOf(...luck), ...words },
  extension: { "sheet.ts": extensionOf(...luck), ...words },
  "worker.ts": {
    "worker.ts": `import { twice } from "./sums.ts";
const luckIn = (values) => Number(values.luck) || 0;
on("sheet:opened change:luck", () => getAttrs(["luck"], (v) => setAttrs({ fortune: twice(luckIn(v)) })));
on("clicked:pray", () => setAttrs({ luck: 9 }));
`,
    "sums.ts": "export const twice = (value: number) => 2 * value;",
    "sheet.pug": '+labelled("luck")(value="0")\n+show("fortune")\n+action("pray")',
    ...words,
  },
};

/** Every kind of field and button, and no template. */
export const everything = sheetOf(`s.use(undo(), transfer());
const level = s.whole("level", { min: 1, max: 20 });
const hp = s.whole("hp", { min: 0, max: 200 });
const hpMax = s.derived("hp_max", { level }, (v) => 8 * v.level);
s.choice("calling", ["thief", "mage"], { initial: "mage" });
s.text("homeland", { label: "Home <b> & \\"away\\"" });
s.flag("inspired", { initial: true });
s.derived("wounded", { hp, hpMax }, (v) => v.hp < v.hpMax);
s.derived("die", { level }, (v) => macro\`1d\${v.level}\`);
s.text("notes", { multiline: true });
s.action("rest", { reads: { hpMax }, changes: { hp } }, (v) => (v.hp < v.hpMax ? { hp: v.hpMax } : refuse("Unhurt.")));
s.roll("check", macro\`[[1d20 + \${level}]]\`);
s.cardAction("cheer", { changes: { hp } }, () => ({}));
const gear = s.section("gear");
gear.text("name");
const weight = gear.decimal("weight", { min: 0, max: 99 });
gear.roll("throw", macro\`[[1d6 + \${weight}]]\`);
gear.action("halve", { changes: { weight } }, (v) => ({ weight: v.weight / 2 }));
s.derived("load", { all: gear.all(weight) }, (v) => v.all.reduce((a, b) => a + b, 0));`);

export const houseMagic = extensionOf(`const luck = s.whole("luck", { min: 0, max: 9 });
s.derived("fortune", { luck, power: base.power }, (v) => 2 * v.luck + v.power);
s.action("buy_luck", { changes: { luck, xp: base.xp } }, (v) => (v.xp < 2 ? refuse("No XP.") : { luck: v.luck + 1, xp: v.xp - 2 }));
s.roll("omen", macro\`[[1d6 + \${luck}]]\`);
base.repeating_traits.whole("uses", { min: 0, max: 3 });
const allies = s.section("allies");
allies.text("name");
allies.flag("loyal");`);

/** Every mixin that draws an input for each value, outside rows and in them, and one field twice. */
export const marked = {
  "sheet.ts": sheetOf(`const stress = s.whole("stress", { min: 0, max: 9, initial: 2 });
s.whole("wits", { min: 1, max: 5 });
s.whole("mood", { min: -1, max: 1 });
s.derived("calm", { stress }, (v) => Math.floor((9 - v.stress) / 3));
s.choice("load", ["light", "normal", "heavy"], { initial: "normal" });
s.choice("tab", ["hero", "projects"], { state: true });
const projects = s.section("projects");
projects.text("name");
projects.whole("progress", { max: 6 });`),
  "sheet.pug": `+tabs("tab")
+page("tab", "hero")
  +panel("Hero")
    +track("stress")(class="first")
    +dots("Wits")
    +dots("calm", 3)
    +radios("mood")
    +radios("load")
+page("tab", "projects")
  +panel("Projects")
    +dots("stress")(class="second")
    +rows("projects")
      .ow-row
        +labelled("name")
        +clock("progress")`,
};

// What the engine refuses as a sheet is declared, for an author who skips the type checker too.
import { expect, test } from "vitest";
import { defineSheet, extend, macro, undo } from "../../src/engine/index.ts";
import { blueprintOf } from "./support.ts";

const nothing = () => ({});

test.each([
  ['The attribute "HP" is declared twice', (s) => [s.whole("hp"), s.text("HP")]],
  ['The attribute "hp_problem" is declared twice', (s) => [s.whole("hp"), s.text("hp_problem")]],
  ["The attribute \"notice\" is declared twice, or is one of Roll20's or the engine's own", (s) => s.text("notice")],
  ['The attribute "character_id" is declared twice', (s) => s.text("character_id")],
  [
    'The roll "cast" names "level" from outside its row',
    (s) => {
      const [level, spells] = [s.whole("level"), s.section("spells")];
      spells.whole("Level");
      spells.roll("cast", macro`[[${level}]]`);
    },
  ],
  ['The section "gear" is declared twice', (s) => [s.section("gear"), s.section("gear")]],
  [
    "chat calls a roll and an action alike",
    (s) => [s.roll("rest", macro`x`), s.action("Rest", { changes: {} }, nothing)],
  ],
  ['Roll20 breaks on the section name "my_gear"', (s) => s.section("my_gear")],
  ['The section "Gear" is declared twice', (s) => [s.section("gear"), s.section("Gear")]],
  ['Roll20 breaks on the attribute name "hit points"', (s) => s.text("hit points")],
  ['Roll20 breaks on the attribute name "1st"', (s) => s.text("1st")],
  ['Roll20 breaks on the attribute name "is_repeating_bow"', (s) => s.flag("is_repeating_bow")],
  ['Roll20 breaks on the attribute name "undefined"', (s) => s.text()],
  ['Roll20 breaks on the button name "use_up"', (s) => s.section("gear").action("use_up", { changes: {} }, nothing)],
  ['"min" is 3, which is above "max", 1', (s) => s.whole("a", { min: 3, max: 1 })],
  ['"initial" is 1.5, which is no whole', (s) => s.whole("a", { initial: 1.5 })],
  ['"initial" is 9, which is no decimal from 0 to 1', (s) => s.decimal("a", { min: 0, max: 1, initial: 9 })],
  ["A choice needs ids that all differ", (s) => s.choice("a", [])],
  ["A choice needs ids that all differ", (s) => s.choice("a", ["x", "X"])],
  ['"initial" is "z", which is none of: x,y', (s) => s.choice("a", ["x", "y"], { initial: "z" })],
  ['"w" belongs to a row of "gear"', (s) => s.derived("a", { w: s.section("gear").text("w") }, nothing)],
  ['"w" belongs to a row of "gear"', (s) => s.roll("a", macro`${s.section("gear").text("w")}`)],
  ['"id" belongs to a row of "gear"', (s) => s.derived("a", { id: s.section("gear").id }, nothing)],
  [
    '"d" is derived, so an action cannot change it',
    (s) => s.action("a", { changes: { d: s.derived("d", {}, () => 1) } }, nothing),
  ],
  [
    "An action can read a count, but cannot change it",
    (s) => s.action("a", { changes: { n: s.section("gear").count } }, nothing),
  ],
  ['Expected a field, but got "level"', (s) => s.derived("a", { level: "level" }, nothing)],
  ['The action "a" needs { changes } and a function', (s) => s.action("a", {}, nothing)],
  ['The action "a" needs { changes } and a function', (s) => s.action("a", { changes: {} })],
  ['The roll "a" needs macro', (s) => s.roll("a", "[[1d20]]")],
  ['The link "to" needs a section', (s) => s.section("gear").link("to")],
  ['Call onEdit where "w" was declared', (s) => s.onEdit(s.section("gear").text("w"), { changes: {} }, nothing)],
  [
    'Rows that change are known by "id"',
    (s) =>
      [s.section("gear")].map((gear) =>
        s.action("a", { changes: { rows: gear.all({ id: gear.text("sku") }) } }, nothing),
      ),
  ],
  ['"on" must be text, and not "0"', (s) => s.flag("a", { on: "0" })],
  ['"initial" is "d", which cannot be rolled', (s) => s.formula("a", { initial: "d" })],
  ['"a" is no derived field', (s) => s.onChange(s.whole("a"), { changes: {} }, nothing)],
  [
    '"b" is derived from a field that would follow it',
    (s) =>
      [s.whole("a")].map((a) =>
        s.suggest(
          a,
          s.derived("b", { a }, () => 1),
        ),
      ),
  ],
  [
    'What follows "b" can change only fields that are declared beside it',
    (s) =>
      s.onChange(
        s.derived("b", {}, () => 1),
        { changes: { rows: s.section("gear").added({}) } },
        nothing,
      ),
  ],
  ["use() takes features", (s) => s.use(undo)],
  ['The base sheet has no "xpp"', extend(defineSheet(nothing), (_, base) => base.xpp)],
  ["Expected a sheet from defineSheet", { fields: [] }],
])("%s", (message, body) => {
  expect(() => blueprintOf(body)).toThrow(message);
});

test("two sections may share the name of a field or a button, and a feature may be used twice", () => {
  const { sections, buttons } = blueprintOf((s) => {
    s.use(undo(), undo());
    for (const section of [s.section("gear"), s.section("spells")])
      section.action("use", { changes: { n: section.text("name") } }, nothing);
  });
  expect(sections.map(({ fields }) => fields[0].name)).toEqual(["name", "name"]);
  expect(buttons.map(({ name }) => name)).toEqual(["use", "use", "undo", "redo"]);
});

test("an extension sees the base's fields by name, its sections, and what it returned", () => {
  const base = defineSheet((s) => ({ weight: s.section("gear").whole("weight"), alias: s.whole("xp") }));
  const { fields, sections } = blueprintOf(
    extend(base, (s, { xp, alias, weight, repeating_gear }) => {
      expect([alias, repeating_gear.fields.weight]).toEqual([xp, weight]);
      repeating_gear.flag("lost");
      s.text("motto");
    }),
  );
  const layerOf = (name) => [...fields, ...sections[0].fields].find((field) => field.name === name).layer;
  expect(["xp", "weight", "lost", "motto"].map(layerOf)).toEqual([0, 0, 1, 1]);
});

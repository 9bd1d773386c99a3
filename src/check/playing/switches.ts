// A hidden input that the stylesheet tests turns a tab or opens a panel, so a player sees what it does.

import { classesIn, type Stylesheet } from "../../roll20/css/index.ts";
import type { Control, Field } from "../../roll20/markup/index.ts";
import { groupBy } from "../common/group-by.ts";

/** Whether a rule of the stylesheet applies while an attribute has this value. */
export type StyleTest = (value: string) => boolean;

const plain = (name: string) => name.replace(/^sheet-/, "");

function passes(value: string, operator: string, wanted: string): boolean {
  if (operator === "") return value === wanted;
  if (operator === "^") return value.startsWith(wanted);
  return operator === "$" ? value.endsWith(wanted) : value.includes(wanted);
}

/** Returns what finds the tests that a stylesheet makes of a field's value. */
export function styleTestsIn({ rules }: Stylesheet): (field: Field) => StyleTest[] {
  const parts = rules.flatMap(({ selectors }) => selectors.flatMap((text) => text.split(/[\s>+~]+(?![^[]*\])/)));
  const testers = [...new Set(parts)].flatMap((part) => {
    const classes = classesIn(part).map(plain);
    const name = /\[name\s*=\s*["']?attr_([^"'\]]+)/.exec(part)?.[1]?.toLowerCase();
    const values = [...part.matchAll(/\[value\s*([~|^$*]?)=\s*["']?([^"'\]]*)/g)];
    const isTicked = part.includes(":checked");
    return (name || classes.length > 0) && (isTicked || values.length > 0) ? [{ classes, name, values, isTicked }] : [];
  });
  const byMark = groupBy(testers, ({ classes, name }) => classes[0] ?? `attr_${name}`);
  function testsOf(control: Control): StyleTest[] {
    const [own, ownName] = [(control.attributes.class ?? "").split(/\s+/).map(plain), control.name.toLowerCase()];
    const isBox = control.type === "checkbox" || control.type === "radio";
    const matching = [...own, `attr_${ownName}`]
      .flatMap((mark) => byMark.get(mark) ?? [])
      .filter(({ classes, name = ownName }) => name === ownName && classes.every((wanted) => own.includes(wanted)));
    if (isBox) return matching.some(({ isTicked }) => isTicked) ? [(value) => value === control.value] : [];
    // Only on a hidden input does the `value` of the HTML follow what is stored.
    const tested = control.type === "hidden" ? matching.flatMap(({ values }) => values) : [];
    return tested.map(
      ([, operator = "", wanted = ""]) =>
        (value) =>
          passes(value, operator, wanted),
    );
  }
  return ({ controls }) => controls.flatMap(testsOf);
}

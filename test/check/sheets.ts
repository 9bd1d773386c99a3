import { checkSheet } from "../../src/check/index.ts";

export const worker = (code) => `<script type="text/worker">\n${code}\n</script>`;
export const number = (name, more = 'value="0"') => `<input type="number" name="attr_${name}" ${more}>`;
export const text = (name, more = "") => `<input type="text" name="attr_${name}" ${more}>`;
export const output = (name) => text(name, 'value="0" readonly');
export const action = (name, more = "") => `<button type="action" name="act_${name}" ${more}>Go</button>`;
export const roll = (name, value) => `<button type="roll" name="roll_${name}" value="${value}"></button>`;
export const section = (name, inside) => `<fieldset class="repeating_${name}">${inside}</fieldset>`;
export const template = (name, inside) => `<rolltemplate class="sheet-rolltemplate-${name}">${inside}</rolltemplate>`;

/** Each finding as "rule severity line". */
export async function verdicts(sheet) {
  const findings = await checkSheet(typeof sheet === "string" ? { html: sheet } : sheet);
  return findings.map(({ rule, severity, line }) => `${rule} ${severity} ${line}`);
}

export const formula = (name, value) => number(name, `value="${value}" disabled`);

/** A list, from its labels and their values. */
export function select(name, options) {
  const items = Object.entries(options).map(([label, value]) => `<option value="${value}">${label}</option>`);
  return `<select name="attr_${name}">${items.join("")}</select>`;
}

// What joins a sheet's old script blocks to the engine's.
import { type Blueprint, everyField, type Field } from "../../../src/engine/declare/model.ts";
import { SILENT_WRITES } from "../../../src/engine/features/beside.ts";
import { lineAt } from "../../project/text.ts";
import type { Block } from "./blocks.ts";

const STRICT = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*["']use strict["']/;

/** From this line the checker learns which attributes the other blocks must no longer write. */
export function derivesLine(blueprint: Blueprint): string {
  const listed = (isListed: (field: Field) => unknown) =>
    everyField(blueprint)
      .filter((field) => isListed(field) && field.name !== blueprint.ownName(SILENT_WRITES))
      .map(({ name, section }) => (section ? `repeating_${section.name}:${name}` : name).toLowerCase())
      .join(" ");
  const derived = listed(({ role, internal }) => role === "derived" && !internal);
  const kept = listed(({ role, internal, accepts }) => internal && role !== "retired" && !accepts);
  return `/* derives: ${derived}; keeps: ${kept} */\n`;
}

/** Roll20 may run each block apart or all together, so every block has this, and the first to run counts. */
function lead({ fields, sections, ownName }: Blueprint): string {
  const names = fields.filter(({ internal }) => !internal).map(({ name }) => name);
  const declared = [...names, ...sections.map(({ name }) => `repeating_${name}_.+`)].join("|").toLowerCase();
  return `// A silent write raises no event, so this tells the engine's block of each one to a field that it declares.
(function (write) {
  if (write.tellsEngine) return;
  self.setAttrs = function (values, options) {
    write.apply(self, arguments);
    var names = Object.keys((options && options.silent && values) || {}).map((name) => name.toLowerCase());
    names = names.filter((name) => /^(${declared})$/.test(name));
    if (names.length > 0) write({ "${ownName(SILENT_WRITES)}": JSON.stringify([generateRowID()].concat(names)) });
  };
  self.setAttrs.tellsEngine = true;
})(self.setAttrs);
`;
}

/** An old block as it stands beside the engine. */
export function besideEngine({ code, originOf }: Block, blueprint: Blueprint): Block {
  const start = (STRICT.test(code) ? '"use strict";\n' : "") + lead(blueprint);
  const added = lineAt(start) - 1;
  return {
    code: start + code,
    originOf: (line, column) => (line > added ? originOf(line - added, column) : undefined),
  };
}

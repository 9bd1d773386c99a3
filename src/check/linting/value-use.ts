// Follows what getAttrs answers: only the names that were asked for, and text for whatever a player entered.
import type { Rule, SourceCode } from "eslint";
import type { CallExpression, Node } from "estree";
import { didYouMean } from "../../harness/nearest.ts";
import type { Field } from "../../roll20/markup/index.ts";
import { splitShortName } from "../../roll20/names.ts";
import { quoted } from "../common/text.ts";
import { valuesOf } from "../sheet/roll-text.ts";
import type { Subject } from "../sheet/subject.ts";
import { isChoice } from "../sheet/visibility.ts";
import { callsRoll20, isAssigned, isFunction, keyOf, memberOn, parentOf, stringIn, variableOf } from "./syntax.ts";

interface Use {
  key: string;
  node: Node;
}

/** Where a variable that is never given another value is read. */
function readsOf(name: Node, code: SourceCode): Node[] {
  const uses = (name.type === "Identifier" && variableOf(name, code)?.references) || [];
  return uses.some((use) => use.isWrite() && !use.init)
    ? []
    : uses.filter((use) => use.isRead()).map((use) => use.identifier);
}

/** Each `values.key` in the callback of a getAttrs. */
function usesIn({ arguments: [, callback] }: CallExpression, code: SourceCode): Use[] {
  const values = isFunction(callback) ? callback.params[0] : undefined;
  if (values?.type === "ObjectPattern") {
    return values.properties.flatMap((property) => {
      if (property.type !== "Property" || property.computed) return [];
      const key = property.key.type === "Identifier" ? property.key.name : stringIn(property.key);
      return key === undefined ? [] : readsOf(property.value, code).map((node) => ({ key, node }));
    });
  }
  const uses = (values ? readsOf(values, code) : []).flatMap((read) => {
    const node = memberOn(read);
    const key = node && keyOf(node);
    return node && key && !(key in Object.prototype) ? [{ key, node }] : [];
  });
  const added = new Set(uses.filter(({ node }) => isAssigned(node)).map(({ key }) => key));
  return uses.filter(({ key }) => !added.has(key));
}

function namesAsked({ arguments: [list] }: CallExpression): string[] | undefined {
  const names = list?.type === "ArrayExpression" ? list.elements.map(stringIn) : [undefined];
  return names.every((name) => name !== undefined) ? names : undefined;
}

/** The expressions that still hold the text itself: `values.a`, `values.a || 0`, and a constant made from either. */
function holdersOf(node: Node, code: SourceCode): Node[] {
  const parent = parentOf(node);
  if (
    parent.type === "LogicalExpression" &&
    parent.operator !== "&&" &&
    parent.left === node &&
    isNumber(parent.right)
  ) {
    return holdersOf(parent, code);
  }
  return parent.type === "VariableDeclarator" && parent.init === node ? readsOf(parent.id, code) : [node];
}

function isNumber(node: Node): boolean {
  if (node.type === "Literal") return typeof node.value === "number";
  if (node.type === "CallExpression")
    return node.callee.type === "Identifier" && /^(?:parseInt|parseFloat|Number)$/.test(node.callee.name);
  return (
    node.type === "BinaryExpression" &&
    ("-*/".includes(node.operator) || (node.operator === "+" && isNumber(node.left) && isNumber(node.right)))
  );
}

const holdsNumbers = ({ controls }: Field) => controls.some(({ type, editable }) => editable && type === "number");

/** What goes wrong where a player's entry is used. `numeric` has the other holders of entered numbers. */
function mistake(holder: Node, field: Field, numeric: Set<Node>): string | undefined {
  const parent = parentOf(holder);
  const isBox = field.controls.every(({ type, value }) => type === "checkbox" && value);
  if (isBox && "test" in parent && parent.test === holder && parent.type !== "SwitchCase") {
    return 'is "0" when its box is cleared, which counts as true, so this test always holds. Compare it with the box\'s value';
  }
  if (parent.type !== "BinaryExpression") return undefined;
  const other = parent.left === holder ? parent.right : parent.left;
  if (/^[=!]==$/.test(parent.operator) && other.type === "Literal" && isNumber(other)) {
    return "is text once a player has entered it, so it never equals a number. Convert it with Number()";
  }
  const compared = /^[=!]==?$/.test(parent.operator) ? stringIn(other) : undefined;
  if (compared && compared !== "0" && field.controls.every(isChoice) && !valuesOf(field).includes(compared)) {
    return `has no choice ${quoted(compared)}, so this test always comes out the same. Mend the value.${didYouMean(compared, valuesOf(field))}`.replace(
      /\.$/,
      "",
    );
  }
  if (!numeric.has(holder)) return undefined;
  if (parent.operator === "+" && (isNumber(other) || numeric.has(other)))
    return 'is text, so "+" joins the digits where it was to add. Convert it with Number()';
  return /^[<>]=?$/.test(parent.operator) && numeric.has(other)
    ? 'is text, so "10" comes before "9" in this test. Convert it with Number()'
    : undefined;
}

/** A migration reads what an older sheet stored, which today's fields say nothing about. */
function isInMigration(call: Node, code: SourceCode): boolean {
  const heads = code
    .getAncestors(call)
    .slice(1)
    .map((node) => /^[^{(]*/.exec(code.getText(node))?.[0]);
  return /migrat|upgrade|version/i.test(`${heads} ${code.getText(call).split("]")[0]}`);
}

export const valueUse = ({ names }: Subject): Rule.RuleModule => ({
  create: (context) => ({
    CallExpression(call) {
      const { sourceCode: code } = context;
      if (!callsRoll20(call, ["getAttrs"], code) || isInMigration(call, code)) return;
      const asked = namesAsked(call);
      const text = code.getText(call);
      const entries = usesIn(call, code).flatMap(({ key, node }) => {
        if (asked && !asked.includes(key)) {
          const message = `${quoted(key)} is not among the names that this getAttrs asks for, so it is always undefined. Add it to the list.${didYouMean(key, asked)}`;
          context.report({ node, message });
          return [];
        }
        const { section, field: name } = splitShortName(key);
        const field = names.field({ section, name });
        const isUnknown = !asked && !section && !names.declares(name) && !names.seemsStored({ section, name });
        const hint = isUnknown && names.code().split(name).length === 2 ? names.hints().advice(name) : "";
        if (hint)
          context.report({
            node,
            message: `${quoted(key)} is asked for nowhere, so it is always undefined. Mend the name.${hint}`,
          });
        return field?.controls.some(({ editable }) => editable)
          ? holdersOf(node, code).map((holder) => ({ key, field, holder }))
          : [];
      });
      const numeric = new Set(entries.filter(({ field }) => holdsNumbers(field)).map(({ holder }) => holder));
      for (const { key, field, holder } of entries) {
        const problem = mistake(holder, field, numeric);
        // Code that tests for a choice and then stores another is replacing an old one.
        const isReplaced =
          problem?.startsWith("has no choice") &&
          new RegExp(`\\b${key.replace(/\W/g, ".")}["'\\]\\s]*(?::|=(?!=))`).test(text);
        if (problem && !isReplaced)
          context.report({ node: holder, message: `${quoted(key)} ${problem}${problem.endsWith("?") ? "" : "."}` });
      }
    },
  }),
});

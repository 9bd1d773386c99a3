import { nearest } from "../../../harness/nearest.ts";
import { attributeOf, type TreeElement } from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { has, inputTypeOf, isInput } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

const buttonTypes = ["button", "submit", "reset", "image", "roll", "action"];

/** The rest of a name whose start was meant to be `attr_`, as in `att_x`, `atrr_x` or `attr-x`. */
function afterMisspeltPrefix(name: string): string | undefined {
  const [, prefix = "", rest] = /^\s*([a-z]{3,5})[-_: ]+(.+)/is.exec(name) ?? [];
  const isNear =
    /^a/i.test(prefix) && nearest(prefix, ["attr", "atrr"], 1) !== undefined && !/^(?:arm|act|att[ak])$/i.test(prefix);
  return isNear ? rest : /^attr(?!ib)([^_].*)/is.exec(name)?.[1];
}

function nameFault(element: TreeElement): Fault | undefined {
  const type = inputTypeOf(element);
  const name = attributeOf(element, "name") ?? "";
  if (/^attr_./is.test(name) || buttonTypes.includes(type)) return undefined;
  const rest = afterMisspeltPrefix(name);
  const isEditable = type !== "hidden" && !has(element, "disabled") && !has(element, "readonly");
  const isBox = type === "radio" || type === "checkbox";
  // Boxes that are not saved are a common way to make tabs and folds with CSS alone.
  if (rest === undefined && (type === "radio" || (!name && (isBox || !isEditable)))) return undefined;
  const isNameless = name === "" || /^attr_$/i.test(name);
  const subject = isNameless
    ? `This <${element.tagName}> has no attribute's name`
    : `The name ${quoted(name)} does not start with "attr_"`;
  const effect = isEditable ? "what the player enters is not saved" : "no roll or worker can use it";
  const message = `${subject}, so ${effect}. Name it ${quoted(`attr_${isNameless ? "..." : (rest ?? name.trim())}`)}.`;
  return {
    at: spotOf(element),
    cause: name.replace(/\d+/g, ""),
    message,
    harmless: !isEditable || isNameless || (isBox && rest === undefined),
  };
}

export default rule("field-name", "error", "A field whose name lacks attr_", {
  read: ({ elements }) => elements.filter(isInput).flatMap((element) => nameFault(element) ?? []),
});

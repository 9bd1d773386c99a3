// What a player can never reach. A rule that depends on a tab, a box or the pointer hides nothing for good.

import { classesIn, type Stylesheet } from "../../roll20/css/index.ts";
import {
  attributeOf,
  type Button,
  type Control,
  columnOf,
  lineOf,
  type Markup,
  type TreeElement,
} from "../../roll20/markup/index.ts";
import { classesOf, has, isBox, outwardFrom, parentOf, sectionOpenedBy } from "./tree.ts";

/** Whether the HTML itself hides a control. */
export const isConcealed = ({ attributes }: Pick<Control, "attributes">): boolean =>
  "hidden" in attributes ||
  /display\s*:\s*none/i.test(attributes.style ?? "") ||
  /(?:^|\s)(?:sheet-)?(?:hidden|hide)(?:\s|$)/.test(attributes.class ?? "");

export const isChoice = ({ type }: Control): boolean => /^(?:select|radio|checkbox)$/.test(type);

const plain = (name: string) => name.replace(/^sheet-/, "");
const roll20Wrappers =
  /^(?:charsheet|charactersheet|sheetform|tab-content|tab-pane|ui-dialog|repcontainer|repcontrol|repcontrol_add|btn)$/;
const ownClasses = (selector: string) => classesIn(selector).filter((name) => !roll20Wrappers.test(name));
const subjectOf = (selector: string) => selector.replace(/\[[^\]]*\]/g, "").replace(/^.*[\s>+~]/s, "");

/** The selectors that always hide, and those that set any other display. */
function displays({ rules }: Stylesheet): { hiding: string[]; showing: string[] } {
  const [hiding, showing]: [string[], string[]] = [[], []];
  for (const rule of rules) {
    for (const node of rule.declarations) {
      if (!/^(?:display|visibility)$/.test(node.prop)) continue;
      if (!/^(?:none|hidden)$/.test(node.value)) showing.push(...rule.selectors);
      else if (!rule.parent) hiding.push(...rule.selectors.filter((text) => !/:|\[value/.test(text)));
    }
  }
  return { hiding, showing };
}

/** The buttons and fields that the HTML or the CSS hides for good. Only macros, rolls, cards and workers reach them. */
export function hiddenIn({ buttons, controls }: Markup, elements: TreeElement[], stylesheet: Stylesheet) {
  const { hiding, showing } = displays(stylesheet);
  const lone = /^(?:\.(?:ui-dialog|tab-content|charsheet) )*(?:button|div|span|input)?\.([\w-]+)$/;
  const hidden = new Set(hiding.flatMap((selector) => lone.exec(selector)?.[1] ?? []).map(plain));
  for (const name of showing.map(subjectOf).flatMap(classesIn)) hidden.delete(plain(name));
  const hasHiddenClass = (element: TreeElement) => classesOf(element).some((name) => hidden.has(plain(name)));
  // A panel is often hidden by one class and shown by another, so a wrapper counts only if it has no other.
  const hidesAll = (wrapper: TreeElement) =>
    has(wrapper, "hidden") || (classesOf(wrapper).length === 1 && hasHiddenClass(wrapper));
  const inHiding = new Set<TreeElement | undefined>();
  for (const element of elements) if (inHiding.has(parentOf(element)) || hidesAll(element)) inHiding.add(element);
  // A hidden box is still ticked through its label.
  const isLabelled = (element: TreeElement) =>
    isBox(element) && (has(element, "id") || [...outwardFrom(element)].some(({ tagName }) => tagName === "label"));
  const isHidden = (one: TreeElement) =>
    inHiding.has(one) ||
    hasHiddenClass(one) ||
    isConcealed({ attributes: { class: attributeOf(one, "class") ?? "", style: attributeOf(one, "style") ?? "" } });
  const concealed = elements.filter((one) => isHidden(one) && !isLabelled(one));
  const places = new Set(concealed.map((element) => `${lineOf(element)}:${columnOf(element)}`));
  return new Set<Button | Control>([...buttons, ...controls].filter((one) => places.has(`${one.line}:${one.column}`)));
}

function reachesAddButton(selector: string, fieldset: TreeElement): boolean {
  const group = /data-groupname\s*([*^]?)=\s*["']?([\w-]+)/.exec(selector);
  const name = `repeating_${sectionOpenedBy(fieldset)}`.toLowerCase();
  const wanted = group?.[2]?.toLowerCase() ?? "";
  // K-scaffold hides Add wherever a button of its own stands before the section.
  const siblings = /[+~]/.test(selector) ? (fieldset.parentNode?.childNodes ?? []) : [];
  const before = siblings.slice(0, siblings.indexOf(fieldset)).filter((node) => "tagName" in node);
  const around = new Set([...outwardFrom(fieldset), ...before].flatMap(classesOf).map(plain));
  const isItsGroup = !group || (group[1] ? name.includes(wanted) : name === wanted);
  return isItsGroup && ownClasses(selector).every((own) => around.has(plain(own)));
}

/** The sections whose Add button is hidden, so that only a worker makes their rows. */
export function closedSections(elements: TreeElement[], stylesheet: Stylesheet): Set<string> {
  const { hiding, showing } = displays(stylesheet);
  const isForAdding = (selector: string) => /\.repcontrol(?:_add)?(?![\w-])/.test(subjectOf(selector));
  const hides = hiding.filter(isForAdding);
  // A rule that lays out every section's controls does not bring back one that is hidden by name.
  const shows = showing.filter((selector) => isForAdding(selector) && /:|\[value/.test(selector));
  const [closed, open] = [new Set<string>(), new Set<string>()];
  for (const element of hides.length > 0 ? elements : []) {
    const section = sectionOpenedBy(element)?.toLowerCase();
    if (section === undefined) continue;
    const reaches = (selector: string) => reachesAddButton(selector, element);
    const isShown = shows.some((selector) => reaches(selector.replace(/^.*[+~]/s, "")));
    (hides.some(reaches) && !isShown ? closed : open).add(section);
  }
  return new Set([...closed].filter((section) => !open.has(section)));
}

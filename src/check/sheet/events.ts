import { nearest } from "../../harness/nearest.ts";
import type { Button, Markup } from "../../roll20/markup/index.ts";
import { quoted } from "../common/text.ts";
import type { Place } from "./names.ts";
import type { Subject } from "./subject.ts";

const kinds = ["change", "clicked", "remove", "sheet"];
const sheetEvents = ["sheet:opened", "sheet:compendium-drop"];
const mancerKinds = ["page", "mancer", "mancerchange", "mancerfinish", "mancerroll"];

/** Why a name can never fire, and the names that were probably meant. */
interface Slip {
  why: string;
  meant: string[];
}

const hasField = ({ top, sections }: Markup, name: string) =>
  [top, ...sections.values()].some(({ fields }) => fields.has(name));

function misspeltKind(event: string, { markup }: Subject): Slip {
  const [head = "", ...rest] = event.split(":");
  if (head === "add") return { why: "Roll20 has no add event", meant: [`change:${rest.join(":")}`] };
  const best = nearest(head, [...kinds, ...mancerKinds], 3);
  if (best && rest.length > 0) {
    return { why: `there is no ${quoted(head)} event`, meant: [[best, ...rest].join(":")] };
  }
  const [, kind = "change", target] = /^(change|clicked|remove|sheet(?=.?opened))?[-_.;]?(.*)/s.exec(event) ?? [];
  // A word that names nothing on the sheet, like the "ready" of Mod scripts, has no event behind it to lose.
  const isStray =
    target === event && !event.includes(":") && !hasField(markup, event) && !event.startsWith("repeating_");
  return isStray
    ? { why: "it is no event", meant: [] }
    : { why: `it does not start with "${kind}:"`, meant: [`${kind}:${target}`] };
}

/** The Charactermancer has repeating parts of its own, which are named more freely. */
export const isMancerRow = (name: string, { mancerPages, sections }: Markup): boolean =>
  mancerPages.length > 0 && name.startsWith("repeating_") && !sections.has(name.split(/[_:]/)[1] ?? "");

function misnamedTarget(kind: string, target: string, { markup }: Subject): Slip | undefined {
  const [head = "", ...fields] = target.split(":");
  const slip = (why: string, meant: string) => ({ why, meant: [`${kind}:${meant}`] });
  if (kind === "remove") {
    if (!head.startsWith("repeating_")) return slip("only a repeating section's rows are removed", `repeating_${head}`);
    return fields.length > 0 ? slip("a removal names no field", head) : undefined;
  }
  if (head === "_reporder") return undefined;
  const prefix = /^(?:attr|act)_/.exec(head)?.[0];
  const isItsName = markup.top.fields.has(head) || markup.top.buttons.has(`act_${head}`);
  if (prefix && !isItsName) return slip(`an event leaves out "${prefix}"`, target.slice(prefix.length));
  const [, section = "", field] = /^repeating_([^_]+)_(.+)/.exec(head) ?? [];
  // A section with an underscore in its name is another rule's finding.
  if (field && !markup.sections.has(`${section}_${field}`) && !isMancerRow(head, markup)) {
    const meant = [`repeating_${section}`, field, ...fields].join(":");
    return slip("a colon, not an underscore, comes between a section and its field", meant);
  }
  if (fields.length > 0 && !head.startsWith("repeating_") && !markup.top.fields.has(target)) {
    const meant = markup.sections.has(head) ? `repeating_${target}` : fields.join(":");
    return slip("only a repeating section is followed by a second colon", meant);
  }
  return undefined;
}

export function slipIn(event: string, subject: Subject): Slip | undefined {
  const pieces = event
    .split(/[\s,;]+|(?<=:[^\s,;:]+)(?=(?:change|clicked):|remove:repeating_|sheet:opened)/)
    .filter(Boolean);
  const [kind = "", target = ""] = event.split(/:(.*)/s);
  const isDeclared = subject.markup.top.fields.has(target);
  if (
    (mancerKinds.includes(kind) && /^\S+$/.test(target)) ||
    sheetEvents.includes(event) ||
    (kind === "change" && isDeclared)
  )
    return undefined;
  // A section may be called "exchange".
  const isRowField = /^\w+:repeating_[^:\s,]+:[^:\s,]+$/.test(event);
  if (pieces[0] !== event && !isRowField) return { why: "only a space separates the names of events", meant: pieces };
  if (!kinds.includes(kind) || !event.includes(":")) return misspeltKind(event, subject);
  if (kind === "sheet")
    return { why: "the sheet has no such event", meant: [isDeclared ? `change:${target}` : "sheet:opened"] };
  return target === "" ? { why: "it names nothing", meant: [] } : misnamedTarget(kind, target, subject);
}

/** The section and field that a listener names. One for a whole section has no field. */
export function targetOf(event: string): Place | undefined {
  const [, section, field, plain] =
    /^(?:change|remove):(?:(?:repeating_|_reporder:(?!repeating_))([^:]+)(?::(.+))?|([^_].*))$/.exec(event) ?? [];
  return section || plain ? { section, name: field ?? plain ?? "" } : undefined;
}

export const clickEvent = ({ name, section }: Pick<Button, "name" | "section">): string =>
  `clicked:${section ? `repeating_${section}:` : ""}${name.toLowerCase()}`;

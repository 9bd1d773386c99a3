import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import { rowPrefix, splitRowName, withRowAt, withRowId } from "../../roll20/names.ts";
import { didYouMean } from "../nearest.ts";
import { bindButtons } from "./buttons.ts";
import type { ChatHost, ChatQuirks, Speaker } from "./types.ts";

export type AttributeSource = Pick<ChatHost, "character" | "everyone" | "attribute" | "rowIds">;
type Source = AttributeSource & Partial<Pick<ChatHost, "ability" | "macro" | "turn">>;

/** What a reference stands for, and whose attributes the references inside that text mean. */
interface Found {
  text: string;
  speaker: Speaker;
}

const maxDepth = 99;
const maxLength = 1_000_000;
const maxReferences = 50_000;
// Sheets call their own buttons as "%{@{character_name}|roll}", so an ability's name may hold attributes.
const reference = /@\{[^}]*\}?|%\{(?:@\{[^{}]*\}|[^}])*\}?|(?<=^|\s)#(?:(?![@%]\{)[^\s{}])+/g;

function rowOf(name: string): string | undefined {
  const row = splitRowName(name);
  return row?.field ? rowPrefix(row) : undefined;
}

/** The character that `x` or `Name|x` belongs to. A target may carry a prompt of its own, as in `target|Foe|x`. */
function ownerOf(parts: string[], speaker: Speaker, host: Source): string | undefined {
  if (parts.length === 1) return speaker.character;
  if (parts[0]?.toLowerCase() === "target") return host.character("target", parts.slice(1, -1).join("|"));
  return host.character(parts.slice(0, -1).join("|"));
}

/** Ends the complaint about a reference that was not found, with the cause if that is its character. */
function whyNot(parts: string[], speaker: Speaker, host: Source): string {
  if (ownerOf(parts, speaker, host) !== undefined) return ".";
  const owner = parts.slice(0, -1).join("|");
  if (owner === "") return ": the button does not say whose it is.";
  if (owner.toLowerCase() === "selected") return ": no token is selected.";
  if (owner.toLowerCase() === "tracker") return ": nobody of that name is in the turn order.";
  const names = host.everyone().map(({ name }) => name);
  return `: no character is named ${quote(owner)}.${didYouMean(owner, names)}`;
}

/** The characters and whole names that `x` or `Name|x` may mean, likeliest first. */
function candidates(parts: string[], speaker: Speaker, host: Source): { name: string; speaker: Speaker }[] {
  const written = parts.at(-1) ?? "";
  const character = ownerOf(parts, speaker, host);
  if (character === undefined) return [];
  const row = character === speaker.character ? speaker.row : undefined;
  const name = withRowAt(written, (section) => host.rowIds(character, section));
  if (name === undefined) return [];
  const names = [withRowId(name, row), name];
  if (row && parts.length === 1) names.unshift(`${row}_${name}`);
  return names.map((whole) => ({ name: whole, speaker: { character, row: rowOf(whole) ?? row } }));
}

function readAttributeName(inside: string): { parts: string[]; wantsMax: boolean } {
  const parts = inside.split("|");
  const wantsMax = parts.length > 1 && parts.at(-1)?.toLowerCase() === "max";
  return { parts: wantsMax ? parts.slice(0, -1) : parts, wantsMax };
}

/** Every character has a token, which is named after it and whose bars are at 0. */
function tokenValue(name: string, character: string, host: Source): string | undefined {
  if (/^token_name$/i.test(name)) return host.attribute(character, "character_name");
  if (/^token_id$/i.test(name)) return character.replace("-", "-Token");
  return /^bar[123]$/i.test(name) ? "0" : undefined;
}

function findAttribute(inside: string, speaker: Speaker, host: Source): Found | undefined {
  const { parts, wantsMax } = readAttributeName(inside);
  const turn = parts[0]?.toLowerCase() === "tracker" ? host.turn?.(parts.slice(1).join("|")) : undefined;
  if (turn !== undefined) return { text: String(turn), speaker };
  const hasToken = /^(?:selected|target)\|/i.test(inside) || /token_name$/i.test(inside);
  for (const place of candidates(parts, speaker, host)) {
    const { character } = place.speaker;
    const read = (name: string) =>
      host.attribute(character, name) ?? (hasToken ? tokenValue(name, character, host) : undefined);
    const current = read(place.name);
    const text = wantsMax
      ? (read(`${place.name}_max`) ?? read(`${place.name}|max`) ?? (current === undefined ? undefined : ""))
      : current;
    if (text !== undefined) return { text, speaker: place.speaker };
  }
  return undefined;
}

/** The chain of references that leads to this one. */
function deeper(trail: string[], written: string): string[] {
  const path = [...trail, written];
  if (path.length <= maxDepth) return path;
  const start = trail.lastIndexOf(written);
  const cause = start < 0 ? `nests over ${maxDepth} deep` : `refers to itself: ${path.slice(start).join(" -> ")}`;
  throw new RollError("limit", `${written.slice(0, 120)} ${cause}.`);
}

export interface ExpandOptions {
  /** Without them, every form of reference works. */
  quirks?: ChatQuirks;
  /** Whether an attribute that does not exist is blank, with the first such error given back as `missing`. */
  forgivesMissing?: boolean;
  /** Stands in for an attribute that is empty. */
  blank?: string;
}

/**
 * Replaces `%{abilities}`, `#macros` and `@{attributes}`. `clicks` are the action buttons that the text calls. `voice`
 * is whose message it is: a text that only calls a character's button is that character's.
 */
export function expandReferences(text: string, speaker: Speaker, host: Source, options: ExpandOptions = {}) {
  const clicks: (() => void)[] = [];
  const { quirks } = options;
  let missing: RollError | undefined;
  let count = 0;
  let length = 0;
  let voice = speaker;

  function findAbility(inside: string, from: Speaker): Found {
    const [call = "", ...payload] = inside.split("||");
    for (const place of candidates(call.split("|"), from, host)) {
      const ability = host.ability?.(place.speaker.character, place.name, payload.join("||") || undefined);
      if (!ability) continue;
      if ("click" in ability) clicks.push(() => ability.click());
      return { text: "text" in ability ? ability.text : "", speaker: place.speaker };
    }
    throw new RollError("ability", `No ability was found for %{${inside}}${whyNot(call.split("|"), from, host)}`);
  }

  function requireAttribute(inside: string, from: Speaker): Found {
    const { parts } = readAttributeName(inside);
    const name = quirks?.namesBreakReferences && parts.length === 1 && host.attribute(from.character, "character_name");
    if (name && /[|}]/.test(name)) {
      const cause = `a "|" or "}" in the character's name breaks its references`;
      throw new RollError("attribute", `No attribute was found for @{${name}|${inside}}: ${cause}.`);
    }
    const isUselessId = quirks?.idsWorkInReferences === false && host.everyone().some(({ id }) => id === parts[0]);
    const found = isUselessId ? undefined : findAttribute(inside, from, host);
    if (found) return found.text.trim() === "" ? { ...found, text: options.blank ?? found.text } : found;
    const cause = isUselessId ? ": an id stands for a name only in %{}." : whyNot(parts, from, host);
    missing ??= new RollError("attribute", `No attribute was found for @{${inside}}${cause}`);
    if (!options.forgivesMissing) throw missing;
    return { text: "", speaker: from };
  }

  function find(written: string, from: Speaker, trail: string[]): Found | undefined {
    if (written.startsWith("#")) {
      const body = host.macro?.(written.slice(1));
      return body === undefined ? undefined : { text: body, speaker: from };
    }
    if (!written.endsWith("}")) return undefined;
    const inside = written.slice(2, -1);
    if (written.startsWith("@")) return requireAttribute(inside, from);
    if (quirks?.abilityCallsNest === false && inside.includes("@{")) {
      const advice = "abilities are expanded before attributes, so store the whole call in an attribute";
      throw new RollError("ability", `No ability was found for ${written}: ${advice}.`);
    }
    return findAbility(expand(inside, from, deeper(trail, written)), from);
  }

  function expand(source: string, from: Speaker, trail: string[]): string {
    const expanded = source.replace(reference, (written) => {
      const found = find(written, from, trail);
      if (!found) return written;
      const path = deeper(trail, written);
      length += found.text.length;
      if (++count > maxReferences || length > maxLength) {
        throw new RollError("limit", `${quote(path[0] ?? written)} keeps growing as its references are filled in.`);
      }
      if (trail.length === 0 && written.startsWith("%") && written === text.trim()) voice = found.speaker;
      const filled = expand(found.text, found.speaker, path);
      const isForeign = found.speaker.character !== from.character || found.speaker.row !== from.row;
      return isForeign ? bindButtons(filled, found.speaker) : filled;
    });
    // Sheets build a reference from pieces: with "@{agi" in stat, "@{stat}_total}" is "@{agi_total}".
    const isUnfinished = expanded !== source && /[@%]\{/.test(expanded);
    return isUnfinished ? expand(expanded, from, deeper(trail, source)) : expanded;
  }

  return { text: expand(text, speaker, []), clicks, voice, missing };
}

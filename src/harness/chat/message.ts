import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import { decodeEntities } from "../../roll20/macro/entities.ts";
import { hasDie, type Roll } from "../dice/roll.ts";
import { type CardSetting, renderCard } from "./card.ts";
import type { InlineRoll } from "./inline-rolls.ts";
import { type Line, rollsAt } from "./lines.ts";
import { renderMarkdown } from "./markdown.ts";
import {
  element,
  fillSlots,
  joined,
  markedTag,
  plain,
  type Rich,
  slot,
  withoutSlots,
  withoutTagMarks,
} from "./rich-text.ts";
import { type CardField, defaultTemplate, fillTemplate } from "./template.ts";
import type { ChatHost, ChatMessage, ChatQuirks, ChatRoll, Speaker } from "./types.ts";

export interface Stage {
  host: ChatHost;
  speaker: Speaker;
  /** Whose button it is, when it does not say. */
  buttonOwner: Speaker;
  quirks: ChatQuirks;
  computed: Record<string, unknown>;
}

/** The faces of a roll's terms, as workers and tests are told them. */
export const facesOf = (terms: Roll["terms"], quirks: ChatQuirks): number[] =>
  terms.flatMap(({ sides, dice }) =>
    dice
      .filter((die) => quirks.diceIncludeDropped || !die.dropped)
      .map((die) => (sides === "F" && quirks.fateFaces === "d3" ? die.value + 2 : die.value)),
  );

/** The value that `finishRoll` gave a field, if the field may take one. */
export function computedFor(key: string, line: Line, { computed }: Stage): string | undefined {
  const value = line.computable.has(key) && Object.hasOwn(computed, key) ? computed[key] : undefined;
  return value === undefined || value === null ? undefined : withoutSlots(String(value));
}

const describeDice = ({ terms }: Roll) =>
  terms
    .map(({ dice }) => `(${dice.map(({ value, dropped }) => (dropped ? `[${value}]` : value)).join(", ")})`)
    .join(" ");

function rollBadge(roll: Roll, content = plain(String(roll.total)), extraClass = ""): Rich {
  const [crit, fumble] = [hasDie(roll, "crit"), hasDie(roll, "fumble")];
  const state = crit && fumble ? " importantroll" : crit ? " fullcrit" : fumble ? " fullfail" : "";
  const title = `Rolling ${decodeEntities(roll.expression)} = ${describeDice(roll) || roll.total}`;
  return element("span", { class: `inlinerollresult${state}${extraClass}`, title }, content);
}

const settingOf = (line: Line, { host, buttonOwner }: Stage): CardSetting => ({
  owner: buttonOwner,
  translate: (key) => host.translate(key),
  roll: (index) => line.rolls[index] && rollBadge(line.rolls[index]),
});

function show(source: string, line: Line, stage: Stage): Rich {
  const { buttonOwner, quirks } = stage;
  const words = (text: string) => plain(decodeEntities(withoutTagMarks(text), quirks.entityDecodingPasses));
  const badge = (index: number) => rollBadge(line.rolls[index] as Roll);
  const styled = (part: string) => renderMarkdown(part, buttonOwner, (text) => fillSlots(text, words, badge));
  const parts = source.split(markedTag);
  if (parts.length === 1) return styled(source);
  // A translation's tags are cleaned as a template's are, and what lies between them is never parsed.
  const values: Rich[] = [];
  const html = parts.map((part, index) =>
    index % 2 ? `<${withoutSlots(part)}>` : slot(values.push(styled(part)) - 1),
  );
  return renderCard(html.join(""), values, settingOf(line, stage));
}

function fieldsOf(line: Line, stage: Stage): CardField[] {
  return [...line.fields].flatMap(([key, source]) => {
    const [roll] = rollsAt(source, line);
    const [label, value] = [show(key, line, stage), show(source, line, stage)];
    const field = { key, label, value, isEmpty: source === "", roll, total: roll?.total };
    if (!roll) return [field];
    const computed = computedFor(key, line, stage) ?? String(roll.total);
    const badge = rollBadge(roll, show(computed, line, stage), " computed");
    const total = computed.trim() === "" ? undefined : Number(computed);
    return [field, { ...field, key: `computed::${key}`, value: badge, isEmpty: computed === "", total }];
  });
}

function card(name: string, line: Line, stage: Stage): Rich {
  const source = stage.host.template(name) ?? (name === "default" ? defaultTemplate : undefined);
  if (source === undefined) throw new RollError("template", `The sheet has no roll template ${quote(name)}.`);
  const fields = fieldsOf(line, stage);
  try {
    const { html, values } = fillTemplate(withoutSlots(source), fields, stage.quirks.templateKeysIgnoreCase);
    const content = renderCard(html, values, settingOf(line, stage));
    const text = content.text.replace(/ {2,}/g, " ").trim();
    return element("div", { class: `sheet-rolltemplate-${name}` }, { html: content.html, text });
  } catch (error) {
    throw new RollError("template", `The roll template ${quote(name)} is broken: ${(error as Error).message}.`);
  }
}

function content(line: Line, stage: Stage): Rich {
  if (line.template !== undefined) return card(line.template, line, stage);
  const [roll] = rollsAt(line.body, line);
  if (line.style === "roll" && roll) {
    const formula = plain(`rolling ${decodeEntities(roll.expression)} ${describeDice(roll)}`.trim());
    const total = element("div", { class: "rolled" }, plain(String(roll.total)));
    return joined([element("div", { class: "formula" }, formula), { html: "", text: " = " }, total]);
  }
  const body = show(line.body, line, stage);
  if (line.style === "desc") return element("div", { class: "desc" }, body);
  const named = (name: string, gap: string) => joined([show(name, line, stage), plain(gap), body]);
  if (line.style !== "emote") return line.alias ? { html: body.html, text: named(line.alias, ": ").text } : body;
  const actor = line.alias ?? withoutSlots(stage.host.attribute(stage.speaker.character, "character_name") ?? "");
  return element("div", { class: "emote" }, actor ? named(actor, " ") : body);
}

const origins = new WeakMap<ChatMessage, [Line, Stage]>();

/** The template and the fields, shown or not, that a card was made from. */
export function cardSource(message: ChatMessage): { template: string; fields: Record<string, string> } | undefined {
  const [line, stage] = origins.get(message) ?? [];
  if (line?.template === undefined || !stage) return undefined;
  const fields = fieldsOf(line, stage).map(({ key, value }) => [key, value.text]);
  return { template: line.template, fields: Object.fromEntries(fields) };
}

/** Every roll that was made for a message, nested ones too. */
export const rollsBehind = (message: ChatMessage): InlineRoll[] => origins.get(message)?.[0].rolls ?? [];

export function renderMessage(line: Line, stage: Stage): ChatMessage {
  const places: [string | null, string][] = line.template === undefined ? [[null, line.body]] : [...line.fields];
  const rolls = places.flatMap(([key, source]) =>
    rollsAt(source, line).map(
      ({ expression, total, terms }): ChatRoll => ({ key, expression, total, dice: facesOf(terms, stage.quirks) }),
    ),
  );
  const whisper = line.whisper === null ? null : decodeEntities(line.whisper, stage.quirks.entityDecodingPasses);
  const message: ChatMessage = { ...content(line, stage), whisper, rolls };
  if (line.style === "emote" || line.style === "desc") message.speaker = "";
  else if (line.alias) message.speaker = show(line.alias, line, stage).text;
  origins.set(message, [line, stage]);
  return message;
}

/** A line from Roll20 itself. */
export const notice = (text: string): ChatMessage => ({
  ...element("div", { class: "chat-error" }, plain(text)),
  whisper: null,
  rolls: [],
});

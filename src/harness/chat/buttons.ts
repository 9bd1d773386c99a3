// Buttons in chat, written `[Label](~Who|name||payload)`. A click sends the button's command to chat.
import { parseFragment } from "parse5";
import { decodeEntities } from "../../roll20/macro/entities.ts";
import { attributeOf, elementsIn, type TreeParent } from "../../roll20/markup/tree.ts";
import { withRowId } from "../../roll20/names.ts";
import type { ChatMessage, Speaker } from "./types.ts";

export interface ChatButton {
  label: string;
  command: string;
}

const abilityLink = /(?<=\]\(~)[^()]*(?=\))/g;

const namesOwner = (call: string): boolean => /^[^|]*\|(?!\|)/.test(decodeEntities(call));

const ownedBy = (call: string, { character, row }: Speaker): string =>
  namesOwner(call) ? call : `${character}|${withRowId(call, row)}`;

/** Writes the character and row into each button that names neither, before the text is mixed with another's. */
export const bindButtons = (text: string, speaker: Speaker): string =>
  text.replace(abilityLink, (call) => ownedBy(call, speaker));

/** What a click on a link to `target` sends to chat, if the link is a button. */
export function commandOf(target: string, speaker: Speaker): string | undefined {
  if (target.startsWith("!")) return target;
  if (target.startsWith("`")) return target.slice(1);
  return target.startsWith("~") ? `%{${ownedBy(target.slice(1), speaker)}}` : undefined;
}

const wordsIn = (parent: TreeParent): string =>
  parent.childNodes.map((node) => ("value" in node ? node.value : "childNodes" in node ? wordsIn(node) : "")).join("");

/** A message's buttons, in the order that they are shown. */
export const buttonsOn = ({ html }: ChatMessage): ChatButton[] =>
  [...elementsIn(parseFragment(html))].flatMap((link) => {
    const command = attributeOf(link, "data-command");
    return command === undefined ? [] : [{ label: wordsIn(link).replace(/\s+/g, " ").trim(), command }];
  });

// The orbs in a piece of gear: putting them in, taking them out, and showing them.
import { accept, joined, macro, refuse, type Text, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { isOverfull, isWielded, socket } from "../../rules/gear.ts";
import { range } from "../../rules/numbers.ts";
import { colourOf } from "../orbs/colour.ts";
import type { Orbs } from "../orbs/orbs.ts";
import { givesText, orbName, pointsOf, readingOf } from "../orbs/wording.ts";
import { allOf, rowName } from "../phrases.ts";
import { type GearFields, MAX_SOCKETS } from "./gear.ts";

function declareSocket(game: Game, { section, name, sockets, equipped }: GearFields, orbs: Orbs): void {
  const { typed, holder, selected } = orbs;
  const reads = { name, equipped, id: section.id, sockets: sockets.valid, held: holder.from(selected) };
  const chosen = orbs.section.where(selected).all({ ...typed, holder, selected });
  section.action("socket", { reads, changes: { chosen } }, (v) => {
    if (v.chosen.length === 0) return refuse(word("socket-none"));
    if (v.sockets === undefined) return refuse(sockets.rule);
    const staying = v.held.filter((isSelected) => !isSelected).length;
    const outcome = socket({ sockets: v.sockets, equipped: v.equipped, held: staying }, v.chosen.length);
    if (!outcome.ok) return refuse(outcome.reason);
    const vars = { orbs: allOf(v.chosen.map((orb) => orbName(orb, game))), gear: rowName("gear", v.name) };
    return accept(
      { chosen: v.chosen.map(({ id }) => ({ id, holder: v.id, selected: false })) },
      {
        notice: word(v.equipped ? "socketed" : "socketed-unequipped", vars),
        step: word("step-socket", { gear: vars.gear }),
      },
    );
  });
}

const unsocketing = (orb: Text) => ({ notice: word("unsocketed", { orb }), step: word("step-unsocket", { orb }) });

function declareUnsocket(game: Game, { section, name }: GearFields, orbs: Orbs): void {
  const { typed, holder } = orbs;
  section.action("unsocket", { reads: { name }, changes: { held: holder.from({ ...typed, holder }) } }, (v) => {
    if (v.held.length === 0) return refuse(word("holds-nothing", { gear: rowName("gear", v.name) }));
    const names = allOf(v.held.map((orb) => orbName(orb, game)));
    return accept({ held: v.held.map(({ id }) => ({ id, holder: "" })) }, unsocketing(names));
  });

  orbs.section.action("unsocket", { reads: typed, changes: { holder: holder.typed } }, (v) => {
    const orb = orbName(v, game);
    return v.holder ? accept({ holder: "" }, unsocketing(orb)) : refuse(word("not-socketed", { orb }));
  });
}

export type Sockets = ReturnType<typeof declareSockets>;

export function declareSockets(game: Game, gear: GearFields, orbs: Orbs) {
  const { name, sockets, equipped } = gear;
  const { typed, holder } = orbs;
  declareSocket(game, gear, orbs);
  declareUnsocket(game, gear, orbs);
  orbs.section.derived("holder", { gear: holder.to({ name }) }, (v) => (v.gear ? rowName("gear", v.gear.name) : ""));

  const colours = range(MAX_SOCKETS).map((index) => `socket_${index}`);
  const names = { contents: "contents", chat: "text_chat", warning: "warning", isWielded: "is_wielded", colours };
  const held = holder.from(typed);
  const filled = gear.section.derivedGroup(names, { sockets, equipped, orbs: held }, (v) => {
    const state = { ...v, held: v.orbs.length };
    const lines = v.orbs.map((orb) =>
      word("held-orb", { orb: orbName(orb, game), gives: givesText(readingOf(orb, game), game) }),
    );
    return {
      contents: joined(lines, "\n"),
      chat: macro`${v.orbs.map((orb) => orbName(orb, game))}`,
      warning: isOverfull(state) ? word("overfull", { held: state.held, sockets: v.sockets }) : "",
      isWielded: isWielded(state),
      colours: colours.map((_, index) => {
        const orb = v.orbs[index];
        return orb ? colourOf(pointsOf(orb)) : index < v.sockets ? "open" : "absent";
      }),
    };
  });
  return { held, isWielded: filled.isWielded, colours: filled.colours };
}

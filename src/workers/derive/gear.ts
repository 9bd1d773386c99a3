import { bestBonus, isOverfull, isWielded } from "../../rules/gear.ts";
import { bonusesOf, readOrb } from "../../rules/orbs.ts";
import { labelOf, message } from "../../rules/outcome.ts";
import type { Character, Row } from "../character.ts";
import { colourOf } from "../colour.ts";
import { gearOf, givesText, type OrbRow, orbName, orbRows, rowName } from "../orb-rows.ts";
import type { Derivation, Sheet } from "../sheet.ts";
import { chatText, signed } from "../words.ts";
import { rowProblems } from "./problems.ts";

function gearDerivation({ game, table, say }: Sheet): Derivation {
  const { gear } = table;
  return {
    section: gear,
    from: [gear.rowName, gear.skill, gear.damage, gear.sockets],
    watches: gear.inputs,
    gives: [gear.nameChat, gear.skillMacro, gear.skillChat, gear.damageValue, gear.problem],
    deriveRow(row) {
      const skill = row.raw(gear.skill).trim().toLowerCase() || gear.skill.initial;
      const isKnown = game.skills.includes(skill);
      const problems = rowProblems(row, [gear.damage, gear.sockets]);
      if (!isKnown) problems.push(message("unknown-skill", { skill }));
      row.put(gear.nameChat, chatText(say(rowName(row))));
      row.put(gear.skillMacro, isKnown ? `@{${skill}_total}` : "0");
      row.put(gear.skillChat, chatText(say(isKnown ? labelOf("skill", skill) : skill)));
      row.put(gear.damageValue, row.get(gear.damage));
      row.put(gear.problem, problems.map(say).join(" "));
    },
  };
}

/** Shows what a piece of gear holds, and gives back the orbs that it wields. */
function fillGear(row: Row, held: OrbRow[], sheet: Sheet): OrbRow[] {
  const { game, table, say } = sheet;
  const gear = gearOf(row, held.length, sheet);
  const names = held.map((orb) => orbName(orb.row, sheet));
  const lines = held.map(({ points }, index) =>
    say(message("held-orb", { orb: names[index] ?? "", gives: givesText(readOrb(points, game.recipes), game) })),
  );
  row.put(table.gear.contents, lines.join("\n"));
  row.put(table.gear.textChat, chatText(say(names)));
  row.put(
    table.gear.warning,
    isOverfull(gear) ? say(message("overfull", { held: gear.held, sockets: gear.sockets })) : "",
  );
  table.gear.colours.forEach((field, index) => {
    const orb = held[index];
    row.put(field, orb ? colourOf(orb.points) : index < gear.sockets ? "open" : "absent");
  });
  return isWielded(gear) ? held : [];
}

function putBonuses(character: Character, wielded: OrbRow[], sheet: Sheet): void {
  const { game, table, say } = sheet;
  const sources = wielded.map(({ row, points }) => ({ row, bonuses: bonusesOf(readOrb(points, game.recipes), game) }));
  for (const { id, bonus, source } of [...table.stats, ...table.skills]) {
    const { amount, uncapped, source: best } = bestBonus(id, sources, game);
    const vars = best && { orb: orbName(best.row, sheet), amount: signed(amount), uncapped: signed(uncapped) };
    character.put(bonus, amount);
    character.put(source, vars ? say(message(uncapped > amount ? "source-capped" : "source", vars)) : "");
    if (id === "vigour") character.put(table.healthMax, game.baseHealth + amount);
  }
  const warning = message("wield-over", { count: wielded.length, max: game.wieldLimit });
  character.put(table.wielded, wielded.length);
  character.put(table.wieldWarning, wielded.length > game.wieldLimit ? say(warning) : "");
}

function loadoutDerivation(sheet: Sheet): Derivation {
  const { table, say } = sheet;
  const { orbs, gear } = table;
  return {
    from: [orbs.order, orbs.rowName, ...orbs.points, orbs.gear, gear.rowName, gear.sockets, gear.equipped],
    gives: [
      ...[...table.stats, ...table.skills].flatMap(({ bonus, source }) => [bonus, source]),
      ...[table.healthMax, table.wielded, table.wieldWarning, orbs.holder],
      ...[gear.contents, gear.textChat, gear.warning, ...gear.colours],
    ],
    derive(character) {
      const all = orbRows(character, sheet);
      const holders = new Map(character.rows(gear).map((row) => [row.id, { row, held: [] as OrbRow[] }]));
      for (const orb of all) {
        const holder = holders.get(orb.holder as string);
        holder?.held.push(orb);
        orb.row.put(orbs.holder, holder ? say(rowName(holder.row)) : "");
      }
      const wielded = new Set([...holders.values()].flatMap(({ row, held }) => fillGear(row, held, sheet)));
      const inOrder = all.filter((orb) => wielded.has(orb));
      putBonuses(character, inOrder, sheet);
    },
  };
}

export const gearDerivations = (sheet: Sheet): Derivation[] => [gearDerivation(sheet), loadoutDerivation(sheet)];

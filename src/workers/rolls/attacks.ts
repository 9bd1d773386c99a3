// An attack's card outlives the attack. So its attacker lists the rolls that still stand, and a defender asks.
import { macro, type Result, rollThen } from "../../engine/index.ts";
import { isWithin, KEYS } from "../chat/cards.ts";
import { type MadeCheck, totalOf } from "./check.ts";

export const TOTALS = { min: -99, max: 999 };
export const COUNTS = { min: 0, max: 999 };
const TIMES = { min: 1, max: Number.MAX_SAFE_INTEGER };
const MAX_NAME = 60;
const MAX_STANDING = 20;

export const STANDING = "rolls_changed";
/** Not blank, since Roll20 may give a blank for a character that it has not loaded. */
export const NONE_STANDING = "none";

const markOf = ({ key, revision }: Pick<MadeCheck, "key" | "revision">) => `${key}.${revision}`;

/** Lists an attack, or a roll that was changed, in place of its earlier revision. */
export function withStanding(standing: string, check: MadeCheck): string {
  if (!check.attack && check.revision === 0) return standing;
  const others = standing.split(" ").filter((mark) => /^\d+\.\d+$/.test(mark) && !mark.startsWith(`${check.key}.`));
  return [...others, markOf(check)].slice(-MAX_STANDING).join(" ");
}

/** What the Defend button carries. */
export function attackPayload(check: MadeCheck, who: string, characterId: string): (string | number)[] {
  const from = [...who].slice(0, MAX_NAME).join("");
  return [check.key, check.revision, totalOf(check), check.attack?.damage ?? 0, characterId, from, Date.now()];
}

type Attack = NonNullable<ReturnType<typeof attackIn>>;

/** An older sheet's card has no time, and for a foe no attacker. */
export function attackIn([
  key,
  revision,
  total,
  damage,
  attacker,
  from,
  time = TIMES.max,
  ...more
]: readonly unknown[]) {
  if (!isWithin(key, KEYS) || !isWithin(revision, COUNTS) || !isWithin(time, TIMES)) return undefined;
  if (!isWithin(total, TOTALS) || !isWithin(damage, COUNTS)) return undefined;
  // The attacker's id goes into a macro.
  if (typeof attacker !== "string" || !/^(?!selected$|target$)[\w-]{0,40}$/i.test(attacker)) return undefined;
  if (typeof from !== "string" || [...from].length > MAX_NAME || more.length > 0) return undefined;
  return { key, revision, attacker, time, total, damage, from };
}

/** A name cannot be escaped in an attribute call, so it must be whole, and hold nothing that chat acts on. */
const isCallable = (name: string): boolean =>
  [...name].length < MAX_NAME && !/^(|selected|target|tracker)$|^\s|\s$|[[\]{}|\\\r\n]|#(?!\d+$)/i.test(name);

/** Only chat can read another character. The text comes back as a roll's label, in a message that nobody sees. */
function lookAt<C>(character: string, then: (id: string, standing: string) => Result<C>): Result<C> {
  const read = (name: string) => macro.raw(`[[0[=@{${character}|${name}}] ]]`);
  return rollThen(macro`! &{noerror} {{id=${read("character_id")}}} {{standing=${read(STANDING)}}}`, (rolls) => {
    const [id = "", standing = ""] = [rolls.id, rolls.standing].map(
      (roll) => /\[=([\w. -]*)\]/.exec(roll?.expression ?? "")?.[1],
    );
    return then(id.trim(), standing.trim());
  });
}

/** Finds out whether an attack was replaced, is long past, or has lost its attacker. In doubt, it stands. */
export function askAttacker<C>(attack: Attack, then: (stands: boolean) => Result<C>): Result<C> {
  if (!attack.attacker || !isCallable(attack.from)) return then(true);
  const judge = (id: string, standing: string) =>
    then(id !== attack.attacker || !standing || standing.split(" ").includes(markOf(attack)));
  // Roll20 may not take an id for a name here, so the id is tried only to tell a renamed attacker from a deleted one.
  return lookAt(attack.from, (id, standing) =>
    id ? judge(id, standing) : lookAt(attack.attacker, (same, list) => (same ? judge(same, list) : then(false))),
  );
}

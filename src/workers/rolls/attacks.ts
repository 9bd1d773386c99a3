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
const isMark = (text: string): boolean => /^\d+\.\d+$/.test(text);

/** Lists an attack, or a roll that was changed, in place of its earlier revision. */
export function withStanding(standing: string, check: MadeCheck): string {
  if (!check.attack && check.revision === 0) return standing;
  const others = standing.split(" ").filter((mark) => isMark(mark) && !mark.startsWith(`${check.key}.`));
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

type Labels<K extends string> = Record<K, string | undefined>;

/** Only chat can read another character. Each text comes back as a roll's label, in a message that nobody sees. */
function readThen<K extends string, C>(calls: Record<K, string>, then: (read: Labels<K>) => Result<C>): Result<C> {
  const fields = Object.entries(calls).map(([key, call]) => macro.raw(` {{${key}=[[0[=@{${call}}] ]]}}`));
  return rollThen(macro`! &{noerror}${fields}`, (rolls) => {
    const labelOf = (key: string) => /\[=(.*?)\]/.exec(rolls[key]?.expression ?? "")?.[1]?.trim();
    return then(Object.fromEntries(Object.keys(calls).map((key) => [key, labelOf(key)])) as Labels<K>);
  });
}

const about = (character: string) => ({ id: `${character}|character_id`, standing: `${character}|${STANDING}` });

/** Finds out whether an attack was replaced, is long past, or has lost its attacker. In doubt, it stands. */
export function askAttacker<C>(attack: Attack, defender: string, then: (stands: boolean) => Result<C>): Result<C> {
  const { attacker, from } = attack;
  function judge(standing = "") {
    const marks = standing.split(" ");
    return then(marks.includes(markOf(attack)) || (standing !== NONE_STANDING && !marks.some(isMark)));
  }
  // Roll20 may not take an id for a name here, so the name goes first. The defender's own id shows whether it does.
  const byId = (isNameGone: boolean) =>
    readThen({ ...about(attacker), own: about(defender).id }, ({ id, standing, own }) =>
      id === attacker ? judge(standing) : then(own !== defender && !isNameGone),
    );

  if (!attacker) return then(true);
  if (!isCallable(from)) return byId(false);
  return readThen(about(from), ({ id, standing }) =>
    id === attacker ? judge(standing) : byId(id !== undefined && !id.startsWith("-")),
  );
}

// The shape of game.json. Each message is the remedy that a GM reads, and each description what an editor shows.
import * as v from "valibot";
import { FOE_RANGES } from "../../src/rules/fights.ts";
import { ELEMENTS } from "../../src/rules/game.ts";

export const GAME_FORMAT = 1;

const about = <Schema extends v.GenericSchema>(description: string, schema: Schema) =>
  v.pipe(schema, v.description(description));

function whole(min: number, max: number) {
  const remedy = `Write a whole number from ${min} to ${max}, without quotes.`;
  return v.pipe(v.number(remedy), v.integer(remedy), v.minValue(min, remedy), v.maxValue(max, remedy));
}

const isPrintable = (each: string) => !/(?![\t\r\n])\p{Cc}/u.test(each);
const textRemedy = "Write some text between double quotes.";
const text = v.pipe(
  v.string(textRemedy),
  v.regex(/\S/, textRemedy),
  v.check(isPrintable, "It holds an invisible control character. Type it again."),
);

function name(pattern: RegExp, remedy: string) {
  const remedyInRoll20 = 'Roll20 gives "repeating", and a final "_max", meanings of their own. Choose another name.';
  return v.pipe(
    v.string(remedy),
    v.regex(pattern, remedy),
    v.check((each) => !/repeating|_max$/i.test(each), remedyInRoll20),
  );
}

const id = name(
  /^[a-z][a-z0-9_]*$/,
  'It becomes an attribute name, so use only a to z, digits and "_", starting with a letter. Put the wording in "label".',
);
const rankId = name(/^[A-Za-z][A-Za-z0-9_]*$/, 'Use only A to Z, digits and "_". Put the wording in "label".');

const objectRemedy = "Write an object, between { and }.";

/** Unlike valibot's strict object, this reports every unknown key. */
const object = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.objectWithRest(entries, v.never(), objectRemedy);

const wording = (description: string) =>
  v.optional(
    about(
      `${description} Text, or text for each language, as in {"en": "Sailing", "de": "Segeln"}.`,
      v.union([text, v.record(v.string(), text)], 'Write text, or text for each language: {"en": "...", "de": "..."}.'),
    ),
  );

const label = wording("What players read.");

const list = <Entries extends v.ObjectEntries>(description: string, entries: Entries, key = id) =>
  about(description, v.record(key, object({ label, ...entries }), objectRemedy));

const element = object({ label, stat: about("The stat that this element feeds.", text) });
const foeNumber = (key: keyof typeof FOE_RANGES, description: string) =>
  about(description, whole(FOE_RANGES[key].min, FOE_RANGES[key].max));
const sizeRemedy = "Write an even number from 2 to 100.";
const size = v.pipe(whole(2, 100), v.multipleOf(2, sizeRemedy));
const sizesRemedy = "Write a list of even numbers, such as [4, 12, 36].";

export const gameSchema = object({
  $schema: v.optional(v.string()),
  format: about("The version of the file's format.", v.literal(GAME_FORMAT, `Write ${GAME_FORMAT}.`)),
  overlay: v.optional(
    about(
      'With "replace", each list in the file is the whole list. With "merge", it is laid over Orbwright\'s own, key by key.',
      v.picklist(["merge", "replace"], 'Write "merge" or "replace".'),
    ),
  ),
  name: about("The game's name, shown on the sheet.", text),
  dice: about("The dice of every roll, in Roll20's syntax, such as 4dF or 1d6-1d6.", text),
  advancePrice: about("The XP that an advance costs.", whole(0, 9999)),
  startingAdvances: about("A new character with more advances in all gets a warning.", whole(0, 999)),
  startingSkill: about("A new character with a skill above this rank gets a warning.", text),
  baseHealth: about("Health before vigour is added.", whole(0, 900)),
  statCap: about("The most that orbs can add to a stat.", whole(0, 99)),
  skillCap: about("The most that orbs can add to a skill.", whole(0, 99)),
  wieldLimit: about("Wielding more orbs at once gets a warning.", whole(0, 99)),
  defendSkill: about("The skill that Defend rolls.", text),
  initiativeSkill: about("The skill that Initiative rolls.", text),
  strikeSkill: v.optional(
    about("The skill of an unarmed attack. Left out, it is might, or else the first skill.", text),
  ),
  memorySizes: about(
    "The numbers of cards that Reversal offers.",
    v.pipe(v.array(size, sizesRemedy), v.minLength(1, sizesRemedy)),
  ),
  memoryStart: about("The number of cards that Reversal starts with.", size),
  ladder: list(
    "The ranks. Characters store a rank's key, so change its label and not its key.",
    { value: whole(-20, 20) },
    rankId,
  ),
  tracks: list("The advance tracks.", {
    prefix: about("Starts the attribute name of each box.", id),
    top: about("The highest level.", whole(1, 12)),
    grant: about("The attribute that holds base + perLevel * level.", id),
    grantLabel: wording("What the track grants."),
    base: v.optional(whole(0, 999), 0),
    perLevel: v.optional(whole(1, 99), 1),
  }),
  skills: list("The skills.", {}),
  stats: list("What orbs can raise besides skills. The first four cannot be removed.", {}),
  elements: object(
    Object.fromEntries(ELEMENTS.map((each) => [each, element])) as Record<(typeof ELEMENTS)[number], typeof element>,
  ),
  questions: list("Each is worth 1 XP at the end of every chapter.", {}),
  achievements: list("Each is worth 1 XP, once.", {}),
  recipes: list("The recipe book.", {
    ratio: about('Fire, Earth, Wind and Water in lowest terms, as in "1:0:0:2".', text),
    gives: about("The bonus to each stat or skill, for each tier.", v.record(v.string(), whole(1, 99), objectRemedy)),
    flavour: wording("A line about the recipe."),
  }),
  foes: v.optional(
    list("The foes that a character can be made into with one click.", {
      initiative: foeNumber("initiative", "Its place in the turn order."),
      attack: foeNumber("attack", "The total of each of its attacks."),
      defence: foeNumber("defence", "The total that an attack on it must meet."),
      damage: foeNumber("damage", "Added to the harm that it does, power included."),
      guard: foeNumber("guard", "Taken off the harm that it suffers."),
      health: foeNumber("health", "Its full health."),
    }),
    {},
  ),
});

export type GameFile = v.InferOutput<typeof gameSchema>;
export type Wording = string | Record<string, string>;

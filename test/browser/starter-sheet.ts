// Drives any built sheet in the offline page, for the starters' browser tests and pictures.

export async function driven(context, address) {
  const page = await context.newPage();
  const frame = page.frameLocator("iframe[name=sheet]");
  const quiet = () => page.locator("#stage[aria-busy=false]").waitFor();
  const named = (name) => frame.locator(`[name="${name}"]:visible`).last();
  await page.goto(address);
  await quiet();

  const press = (name) => named(name).click().then(quiet);
  async function type(name, text) {
    await named(`attr_${name}`).fill(text);
    await named(`attr_${name}`).blur();
    await quiet();
  }
  /** Needs a sheet that uses `transfer()`. */
  async function load(character) {
    await type("transfer", JSON.stringify(character));
    await press("act_import");
  }
  return { page, frame, root: frame.locator("#orbwright"), quiet, named, press, type, load };
}

/** A hero of the d20 starter. */
export const seer = {
  format: 2,
  character_name: "Isolde Fenwick",
  calling: "seer",
  level: 4,
  xp: 7250,
  strength: 9,
  dexterity: 14,
  constitution: 13,
  intelligence: 11,
  wisdom: 17,
  charisma: 12,
  healing_trained: true,
  lookout_trained: true,
  lore_trained: true,
  hp: 19,
  hit_dice: 3,
  armour: 2,
  gold: 42.5,
  slots_1: 2,
  slots_2: 2,
  repeating_weapons: [
    { name: "Blackthorn staff", die: 6, magic: 1 },
    { name: "Sling", ability: "dexterity", die: 4 },
  ],
  repeating_pack: [
    { name: "Lamp oil", count: 3, weight: 1 },
    { name: "Rope", weight: 10 },
  ],
  repeating_spells: [{ name: "Marsh Light", circle: 1, effect: "A cold flame leads one foe ten paces astray." }],
};

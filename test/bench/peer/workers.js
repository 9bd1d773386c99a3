// The d20 starter's rules. K-scaffold's script declares k, skills and circles before this.
const HIT_DIE = { warden: 10, scout: 8, seer: 8, mage: 6 };
const CASTS_WITH = { seer: "wisdom", mage: "intelligence" };
const D20 = { even: "1d20", favoured: "2d20kh1", hindered: "2d20kl1" };

const rowOf = ({ name }) => /^repeating_[^_]+_[^_]+/.exec(name)[0];
const rowsOf = (sections, section) => sections[section].map((id) => `${section}_${id}`);
const card = (who, title) => `&{template:lantern} {{who=${who}}} {{title=${title}}}`;

k.sheetName = "Lantern Road";
k.version = 2;

// Each gives the value of one derived attribute.
k.registerFuncs({
  xpNeeded: ({ attributes: { level } }) => 500 * Math.min(level + 1, 20) * Math.min(level, 19),
  training: ({ attributes }) => 1 + Math.ceil(attributes.level / 4),
  d20: ({ attributes }) => D20[attributes.odds],
  modifier: ({ attributes, trigger }) => Math.floor(attributes[trigger.name.replace("_mod", "")] / 2) - 5,
  skillBonus({ attributes, trigger }) {
    const skill = trigger.name.replace("_bonus", "");
    return attributes[`${skills[skill]}_mod`] + (attributes[`${skill}_trained`] ? attributes.training : 0);
  },
  defence: ({ attributes }) => 10 + attributes.armour + attributes.dexterity_mod,
  hitPoints({ attributes: { level, calling, constitution_mod } }) {
    const die = HIT_DIE[calling];
    return Math.max(level, die + (level - 1) * (die / 2 + 1) + level * constitution_mod);
  },
  fullSlots({ attributes: { level, calling }, trigger }) {
    const since = level - (2 * /\d/.exec(trigger.name)[0] - 1);
    return CASTS_WITH[calling] && since >= 0 ? Math.min(4, 2 + Math.floor(since / 2)) : 0;
  },
  spellSave({ attributes }) {
    const ability = CASTS_WITH[attributes.calling];
    return 8 + attributes.training + (ability ? attributes[`${ability}_mod`] : 0);
  },
  damageBonus({ attributes, trigger }) {
    const row = rowOf(trigger);
    return attributes[`${attributes[`${row}_ability`]}_mod`] + attributes[`${row}_magic`];
  },
  toHit({ attributes, trigger }) {
    const row = rowOf(trigger);
    return attributes[`${row}_damage_bonus`] + (attributes[`${row}_trained`] ? attributes.training : 0);
  },
  load({ attributes, sections }) {
    const weigh = (sum, row) => sum + attributes[`${row}_count`] * attributes[`${row}_weight`];
    return Math.round(rowsOf(sections, "repeating_pack").reduce(weigh, attributes.gold / 50) * 10) / 10;
  },
  capacity: ({ attributes }) => 5 * attributes.strength,
  burdened: ({ attributes }) => Number(attributes.load > attributes.capacity),
  speed: ({ attributes }) => (attributes.burdened ? 20 : 30),
});

/** An action returns the line for the notice. */
const telling = (action) => (context) => {
  context.attributes.notice = action(context);
};

function addRow(attributes, sections, section, values) {
  const row = k.generateRowID(section, sections);
  for (const [name, value] of Object.entries(values)) attributes[`${row}_${name}`] = value;
}

k.registerFuncs({
  levelUp: telling(({ attributes }) => {
    const lacking = attributes.xp_needed - attributes.xp;
    if (attributes.level === 20) return "There is no higher level.";
    if (lacking > 0) return `The next level takes ${lacking} more experience.`;
    attributes.level += 1;
    return `You are level ${attributes.level}. Rest to gain its hit points and slots.`;
  }),
  async shortRest({ attributes }) {
    if (attributes.hp >= attributes.hp_max || attributes.hit_dice < 1) {
      attributes.notice = attributes.hit_dice < 1 ? "You have no hit dice left. Take a long rest." : "You are unhurt.";
      return;
    }
    const dice = `1d${HIT_DIE[attributes.calling]} + ${attributes.constitution_mod}`;
    const { rollId, results } = await startRoll(
      `${card(attributes.character_name, "Short rest")} {{roll=[[${dice}]]}}`,
    );
    const healed = Math.min(attributes.hp_max - attributes.hp, Math.max(0, results.roll.result));
    attributes.hp += healed;
    attributes.hit_dice -= 1;
    attributes.notice = `Hit points regained: ${healed}.`;
    attributes.set();
    finishRoll(rollId, {});
  },
  longRest: telling(({ attributes }) => {
    attributes.hp = attributes.hp_max;
    attributes.hit_dice = attributes.level;
    for (const circle of circles) attributes[`slots_${circle}`] = attributes[`slots_${circle}_max`];
    return "You wake with all your hit points, hit dice and slots.";
  }),
  useItem: telling(({ attributes, trigger }) => {
    const row = rowOf(trigger);
    if (attributes[`${row}_count`] < 1) return `${attributes[`${row}_name`]}: none left.`;
    attributes[`${row}_count`] -= 1;
    return `${attributes[`${row}_name`]}: ${attributes[`${row}_count`]} left.`;
  }),
  cast({ attributes, trigger }) {
    const [name, circle, effect] = ["name", "circle", "effect"].map(
      (field) => attributes[`${rowOf(trigger)}_${field}`],
    );
    if (circle && attributes[`slots_${circle}`] < 1) {
      attributes.notice = `You have no slot of circle ${circle}.`;
      return;
    }
    if (circle) attributes[`slots_${circle}`] -= 1;
    const post = `${card(attributes.character_name, name)} {{save=${attributes.spell_save}}} {{text=${effect}}}`;
    startRoll(post, ({ rollId }) => finishRoll(rollId, {}));
  },
  takeDrop: telling(({ attributes, sections }) => {
    const { drop_name: name, drop_category: category, drop_content: effect } = attributes;
    const [circle, weight] = [attributes.drop_level, attributes.drop_weight].map(
      (text) => Number.parseFloat(text) || 0,
    );
    const held = rowsOf(sections, "repeating_pack").find((row) => attributes[`${row}_name`] === name);
    // Or the same page, dropped again, would change nothing.
    attributes.drop_name = "";
    if (category === "Spells") addRow(attributes, sections, "repeating_spells", { name, circle, effect });
    else if (category !== "Items") return `${name} is neither an item nor a spell.`;
    else if (held) attributes[`${held}_count`] += 1;
    else addRow(attributes, sections, "repeating_pack", { name, count: 1, weight });
    return `Added ${name}.`;
  }),
});

k.registerFuncs(
  {
    2({ attributes }) {
      if (attributes.silver) attributes.gold = attributes.silver / 10;
    },
  },
  { type: ["updater"] },
);

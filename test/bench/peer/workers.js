// K-scaffold's script declares k, tracks, ranks and skills before this.
const elements = { fire: "power", earth: "guard", wind: "speed", water: "vigour" };
const levelOf = (total) => Math.floor((Math.sqrt(8 * total + 1) - 1) / 2);
const gcd = (a, b) => (b ? gcd(b, a % b) : a);

function showTrack(attributes, id) {
  const total = attributes[`${id}_advances`];
  const level = levelOf(total);
  const [prefix, top] = tracks[id];
  attributes[`${id}_level`] = level;
  attributes[`${id}_overflow`] = total - (level * (level + 1)) / 2;
  attributes[`${id}_rank`] = ranks[level] ?? "legendary";
  let index = 0;
  for (let group = 0; group < top; group++) {
    for (let box = 0; box <= group; box++) attributes[`${prefix}_${ranks[group]}_${box}`] = index++ < total ? 1 : 0;
  }
}

k.registerFuncs({
  showTracks({ attributes }) {
    for (const id of Object.keys(tracks)) showTrack(attributes, id);
  },
  advance({ trigger, attributes }) {
    const id = trigger.name.replace("advance-", "");
    if (!attributes.advancing) return;
    if (attributes.free_advances > 0) attributes.free_advances -= 1;
    else if (attributes.xp >= 5) attributes.xp -= 5;
    else return;
    attributes[`${id}_advances`] += 1;
    showTrack(attributes, id);
  },
  showOrb({ trigger, attributes }) {
    const row = trigger.name.replace(/_[a-z]+$/, "");
    const points = Object.keys(elements).map((name) => attributes[`${row}_${name}`] || 0);
    const level = points.reduce(gcd);
    attributes[`${row}_level`] = level;
    attributes[`${row}_ratio`] = points.map((each) => each / (level || 1)).join(":");
  },
  showTotals({ attributes, sections }) {
    const wielded = sections.repeating_orbs
      .map((id) => `repeating_orbs_${id}`)
      .filter((row) => attributes[`${row}_gear`] && attributes[`repeating_gear_${attributes[`${row}_gear`]}_equipped`]);
    for (const [element, stat] of Object.entries(elements)) {
      const tiers = wielded.map((row) => (attributes[`${row}_${element}`] ? levelOf(attributes[`${row}_level`]) : 0));
      attributes[stat] = Math.max(0, ...tiers);
    }
    for (const skill of skills) attributes[`${skill}_total`] = attributes[skill];
  },
});

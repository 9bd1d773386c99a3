import { beginRoll, createRoller, seededRandom } from "../../../src/harness/chat/index.ts";

/** A small game for chat to talk to: Ada, who speaks, and Bo, who is the target. */
export function table({ attrs = {}, bo = {}, abilities = {}, macros = {}, templates = {}, words = {}, ...rest } = {}) {
  const { answers = {}, dice = [], quirks = {}, token = true, row } = rest;
  const stores = { ada: { character_name: "Ada", ...attrs }, bo: { character_name: "Bo", ...bo } };
  const seen = { asked: [], clicked: [], tracked: [] };
  const host = {
    character: (name) => ({ ada: "ada", selected: "ada", bo: "bo", target: "bo" })[name.toLowerCase()],
    everyone: () => Object.entries(stores).map(([id, store]) => ({ id, name: store.character_name })),
    attribute: (id, name) => stores[id][name.toLowerCase()],
    rowIds: () => ["-b", "-a"],
    ability(id, name, payload) {
      if (abilities[name] === true) return { click: () => seen.clicked.push([id, name, payload]) };
      return abilities[name] && { text: abilities[name] };
    },
    macro: (name) => macros[name],
    translate: (key) => words[key],
    template: (name) => templates[name],
    async ask(query) {
      seen.asked.push(query);
      return query.prompt in answers ? answers[query.prompt] : query.initial;
    },
    track: (entry) => token && seen.tracked.push(entry) > 0,
    roll: createRoller(seededRandom(1), dice),
    quirks,
  };
  const speaker = { character: "ada", row };
  const begin = (text) => beginRoll(text, speaker, host);
  const send = async (text, computed) => (await begin(text))?.finish(computed);
  return { ...seen, host, speaker, begin, send };
}

/** The first message that a text posts. */
export const say = async (text, world) => (await table(world).send(text))[0];

// Players who act at random on a Roll20 that is slow and loses replies, and a plain record of what they did.
import { pack } from "../../../src/engine/features/payload.ts";
import { flipped, unknowns } from "../../support/editions.ts";
import { chance, SECTIONS, TYPED } from "../random-sheet.ts";
import { htmlOf, play } from "../support.ts";
import { simulatedSheet } from "./sheet.ts";

const STALL_MS = 6000;

export class Table {
  story = [];
  clicks = 0;
  /** The tags that a card, a drop or an edit was asked to add; that players added; and that players deleted. */
  asked = [];
  added = [];
  deleted = [];
  /** What was typed last into the field that no move changes, by the row's tag. */
  typed = new Map();
  /** How many rows this browser has deleted while a call may have been held. */
  crossings = 0;
  holds = [];
  lost = [];
  tags = 0;

  /** A browser that is cut off cannot be the first, since closing that ends the game. */
  static async open(seed, { seats, cuts }) {
    const table = new Table();
    const dice = chance(-seed);
    // Browsers that all run each handler would act at the same moment, which nothing can make safe.
    const doubts = seats === 1 && !cuts ? [...unknowns, "otherViewersRunHandlers"] : unknowns;
    const quirks = flipped(doubts.filter(() => seed % 3 && dice.below(2)));
    const body = (s) => {
      table.totals = simulatedSheet(s, seed);
    };
    const sheet = await play(body, {
      html: htmlOf(body),
      script: { hasStatusLine: false },
      ...{ seed, quirks, timerWait: 0, limits: { calls: 1e6, depth: 1e6 } },
      // A card that waits out a stall is spoiled, but its move still counts.
      allowErrors: [/finishRoll/],
    });
    const viewers = cuts ? [] : [sheet];
    while (viewers.length < seats) viewers.push(await sheet.join());
    return Object.assign(table, { dice, quirks, sheet, viewers, player: viewers[0] });
  }

  /** Two screens may differ on the order of rows that came at once, so the truth is what a new one shows. */
  async look(read) {
    const onlooker = await this.sheet.openViewer(() => {});
    const seen = read(onlooker);
    await onlooker.close();
    return seen;
  }

  tagsStored() {
    return SECTIONS.flatMap((name) => this.sheet.rows(name).map((row) => row.get("tag")));
  }

  /** What was done, among the writes and removals that came of it. */
  tell() {
    const shorten = (key, value) => (key.endsWith("_history") ? value.length : value);
    const calls = this.sheet.calls.map(({ name, args }, place) => [
      place + 0.5,
      /^(setAttrs|remove|setSection)/.test(name) && `    ${name} ${JSON.stringify(args[0], shorten)}`,
    ]);
    const lines = [...this.story, ...calls].sort(([a], [b]) => a - b).map(([, line]) => line);
    return [`Flipped: ${Object.keys(this.quirks)}`, ...lines.filter(Boolean)].join("\n");
  }

  /** Gives false if an earlier action of the burst has taken the row away. */
  async note(words, action) {
    this.story.push([this.sheet.calls.length, `Player ${this.viewers.indexOf(this.player) + 1}: ${words}`]);
    try {
      await action();
      return true;
    } catch (error) {
      if (/is no longer on the sheet/.test(error.message)) return false;
      throw error;
    }
  }

  async click(target, name, where = "") {
    if (await this.note(`click ${name} ${where}`, () => target.click(name))) this.clicks++;
  }

  ask(how, send) {
    const tag = `${how}${this.tags++}`;
    this.asked.push(tag);
    return this.note(`ask for ${tag}`, () => send(tag));
  }

  /** The actions that are steps, and with `types` those that are not. */
  choices(types) {
    const { player, dice } = this;
    const { pick } = dice;
    const name = pick(SECTIONS);
    const row = pick(player.rows(name).filter((each) => each.get("tag") && !this.busy.has(each.id)));
    const tag = row?.get("tag");
    const type = (target, field, value = pick(TYPED), key = "") => {
      if (field.endsWith("m")) this.typed.set(key, [field, `${value}`]);
      return this.note(`type ${field} ${key} ${value}`, () => target.set(field, value));
    };
    const steps = [
      () => this.click(player, pick(["set", "try"])),
      () => this.ask("card", (each) => player.fire("clicked:gift", { originalRollId: pack("gift", [each]) })),
      () => this.ask("drop", (each) => player.drop({ name: each, content: each, data: { Tag: each } })),
      () => this.ask("edit", (each) => player.set("order", each)),
    ];
    const rowSteps = [
      () => this.click(row, pick(["set", "try", "remove"]), tag),
      () => this.click(row, pick(["set", "try", "remove"]), tag),
      () => {
        this.deleted.push(tag);
        if (this.holds.length > 0) this.crossings++;
        this.busy.add(row.id);
        return this.note(`delete ${tag}`, () => row.remove());
      },
    ];
    const add = async (each = `row${this.tags++}`) => {
      if (await this.note(`add ${each} to ${name}`, () => player.addRow(name, { tag: each }))) this.added.push(each);
    };
    const edits = [() => type(player, `top${pick([..."nmf"])}`), add, add, () => this.note("reopen", player.reopen)];
    const ids = SECTIONS.flatMap((each) => player.rows(each).map(({ id }) => id));
    const rowEdits = [
      () => type(row, name + pick([..."nmf"]), undefined, tag),
      () => type(row, name + pick([..."nmf"]), undefined, tag),
      () => type(row, `${name}link`, pick([...ids, ""]), tag),
      () => this.note(`drag ${tag}`, () => player.reorder(name, [row])),
    ];
    return [...steps, ...(row ? rowSteps : []), ...(types ? edits : []), ...(types && row ? rowEdits : [])];
  }

  /** Up to three actions that overlap. */
  async burst(types, most = 3) {
    this.busy = new Set();
    await Promise.all(this.dice.some(most, () => this.dice.pick(this.choices(types))()));
  }

  /** A hold that can be called off before any call has met it. */
  hold(how, call) {
    let state = "waiting";
    const held = this.player[how](({ name }) => {
      if (name === call && state === "waiting") state = "met";
      return state === "met";
    });
    const callOff = () => {
      if (state === "waiting") state = "off";
    };
    return { callOff, release: () => (state === "met" ? held.release() : callOff()) };
  }

  /** Delays a call or a reply, lets one through, loses one, or lets time pass. */
  async meddle(loses) {
    const { pick, below } = this.dice;
    const call = pick(["getAttrs", "getAttrs", "setAttrs", "setAttrs", "getSectionIDs", "startRoll"]);
    const hold = (how, list = this.holds) => this.note(`${how} ${call}`, () => list.push(this.hold(how, call)));
    const release = () => this.note("release", () => this.holds.splice(below(this.holds.length), 1)[0]?.release());
    const wait = (time) => this.note(`wait ${time}`, () => this.player.tick(time));
    // A roll that is never answered is Roll20's failure, and leaves the engine nothing to say.
    const lose = () => call !== "startRoll" && hold("holdReply", this.lost);
    const faults = [() => hold("holdReply"), () => hold("holdCall"), release, release, () => wait(300)];
    await pick([...faults, ...(loses ? [lose, () => wait(STALL_MS)] : [])])();
  }

  /** Lets all that is delayed through. If a reply was lost, the player's next action gets the sheet going again. */
  async quiet() {
    for (const hold of [...this.lost, ...this.holds]) hold.callOff();
    for (const hold of this.holds.splice(0)) await this.note("release", hold.release);
    if (this.lost.splice(0).length === 0) return;
    await this.note("stall", () => this.player.tick(STALL_MS));
    await this.click(this.player, "set");
  }

  /** Closes the player's browser in the middle of whatever it does, and opens another. */
  async cut() {
    const seat = this.viewers.indexOf(this.player);
    this.holds = [];
    this.lost = [];
    this.crossings = 0;
    await this.note("cut", () => this.player.close());
    this.player = this.viewers[seat] = await this.sheet.join();
    await this.player.reopen();
  }
}

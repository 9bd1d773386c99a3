// The one path of every action: queue, read, resolve, one silent write, then any row removals.
// It uses callbacks throughout, since Roll20 loses the active character across a promise.
import { Character, type Row } from "./character.ts";
import { Deletions } from "./deletions.ts";
import { Queue, type Turn } from "./queue.ts";
import { type Effects, resolve } from "./resolve.ts";
import type { Roll20 } from "./roll20.ts";
import { currentFormat, storedFormat } from "./saved/migrations.ts";
import { scopeOf } from "./scope.ts";
import type { Action, Derivation, Needs, Sheet } from "./sheet.ts";
import { type Listing, namesToRead, normalise, type Request, type Snapshot, takeSnapshot } from "./snapshot.ts";
import type { Section } from "./table.ts";

/** Runs the actions of one character. */
export class Transactions {
  private readonly queue = new Queue();
  private readonly deletions = new Deletions();
  /** The write that Roll20 has yet to confirm. */
  private unconfirmed: Record<string, string> = {};

  constructor(
    private readonly roll20: Roll20,
    private readonly sheet: Sheet,
    private readonly derivations: Derivation[],
    /** The action that opens the sheet, and so migrates it. */
    private readonly open: Action,
  ) {}

  submit(action: Action): void {
    const { id, deleted } = action.row ?? {};
    if (id && deleted) {
      if (this.deletions.has(id.toLowerCase())) return;
      this.deletions.note(id.toLowerCase(), false);
      // A write that crossed the deletion belongs to the row's last values.
      for (const [name, value] of normalise(this.unconfirmed)) if (deleted.size) deleted.set(name, value);
    }
    this.queue.add((turn) => this.run(action, action, turn, turn.end));
  }

  private run(action: Action, needs: Needs, turn: Turn, done: () => void): void {
    const { sheet, open } = this;
    const scope = scopeOf(needs, sheet.table, this.derivations);
    this.read({ scope, listing: new Map(), own: action.row }, turn, (snapshot) => {
      const { character, row } = snapshot;
      if (action !== open && storedFormat(character, sheet) < currentFormat(sheet)) {
        return this.run(open, open, turn, () => this.run(action, needs, turn, done));
      }
      if (action.row && !row) return done();
      const wider = needs === action && action.widen?.(character, row as Row);
      if (wider) return this.run(action, wider, turn, done);
      if (row && action.row?.deleted) this.deletions.note(row.id, true);
      this.write(resolve(sheet, action, snapshot, scope.derivations), turn, done);
    });
  }

  private read(request: Request, turn: Turn, then: (snapshot: Snapshot) => void): void {
    const { roll20 } = this;
    this.list(request.scope.sections, request.listing, turn, () => {
      const onValues = (values: object) => {
        const character = new Character(this.idMaker());
        character.isGone = (id) => this.deletions.has(id);
        then(takeSnapshot(request, normalise(values), character));
      };
      roll20.getAttrs(namesToRead(request), turn.reply(onValues));
    });
  }

  private list(sections: Section[], listing: Listing, turn: Turn, then: () => void): void {
    if (sections.length === 0) then();
    for (const section of sections) {
      const onIds = (ids: string[]) => {
        listing.set(section, [...new Set(ids.map((id) => id.toLowerCase()))]);
        if (listing.size === sections.length) then();
      };
      this.roll20.getSectionIDs(`repeating_${section.name}`, turn.reply(onIds));
    }
  }

  private write({ writes, added, removed }: Effects, turn: Turn, done: () => void): void {
    for (const { id } of added) this.deletions.forget(id);
    for (const { id } of removed) this.deletions.note(id, true);
    const finish = () => {
      this.unconfirmed = {};
      // A row that a player deleted is stored again only if a write crossed the deletion.
      for (const { prefix, isStored } of removed) if (isStored) this.roll20.removeRepeatingRow(prefix);
      done();
    };
    this.unconfirmed = writes;
    if (Object.keys(writes).length === 0) finish();
    else this.roll20.setAttrs(writes, { silent: true }, turn.reply(finish));
  }

  /** Roll20 can give one id twice within a millisecond, and two that differ only in case name one row. */
  private idMaker(): () => string {
    const made = new Set<string>();
    return () => {
      let id: string;
      do id = this.roll20.generateRowID();
      while (made.has(id.toLowerCase()));
      made.add(id.toLowerCase());
      return id;
    };
  }
}

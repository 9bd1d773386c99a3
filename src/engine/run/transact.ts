// What every event does. It is a generator, since a promise would lose Roll20's active character and a callback does not.
import { allNeeds, noNeeds, sweepingNeeds } from "../declare/shapes.ts";
import { word } from "../declare/text.ts";
import type { Character, Turn } from "./character.ts";
import { messagesFor } from "./chat.ts";
import { derive } from "./draft/derive.ts";
import type { Draft } from "./draft/draft.ts";
import { newerFormat } from "./draft/formats.ts";
import { Plan } from "./draft/plan.ts";
import type { Hooks } from "./engine.ts";
import { changedInputs, needsOfEdits, takeIn } from "./moves/edits.ts";
import { attempt, type Edit, type Move, type Outcome } from "./moves/move.ts";
import { normalise, read, rowFor } from "./read.ts";
import type { Steps, Worker } from "./worker.ts";
import { type Change, difference, removeAndSort } from "./write.ts";

/** The move of a transaction that has only edits to follow. */
export const follow: Move = { title: "the totals that follow an edit", needs: noNeeds(), run: () => ({}) };

export interface Driver {
  /** Carries the transaction on from a `yield`, unless what it has read no longer stands: then it starts again. */
  resume(): void;
  /** Queues the rest of a move, once Roll20 has rolled for it. */
  goOn(move: Move): void;
}

export function* transact(turn: Turn, character: Character, worker: Worker, { resume, goOn }: Driver): Steps {
  const { roll20, blueprint, hooks, describe } = worker;
  const { move, more = [] } = turn;
  const edits = [...character.edits.values()];

  const { plan, afterEdits, afterMove, afterHistory } = planFor(turn, edits, worker);
  const draft = yield* read(plan, more, character, worker, resume);

  let outcome = tooNew(draft);
  if (!outcome) {
    hooks.prepare?.(draft);
    if (takeIn(draft, edits)) age(draft, hooks);
    derive(draft, afterEdits, describe);

    const start = draft.snapshot();
    outcome = attempt(draft, () => move.run(draft, move.row && rowFor(draft, move.row)));
    derive(draft, afterMove, describe);

    if (outcome.step) hooks.history?.record(draft, start, outcome);
    if (changedInputs(draft, start)) age(draft, hooks);
    derive(draft, afterHistory, describe);
  }
  if (outcome.notice !== undefined) draft.put(blueprint.notice, outcome.notice);
  const sendMessages = messagesFor(move, outcome, draft, worker);

  // Nothing has changed in Roll20 until here, and nothing from here on can fail.
  const changes = difference(draft, character, worker);
  for (const { name } of edits) character.edits.delete(name);
  character.isClear = !draft.raw(blueprint.notice) && !(hooks.age && draft.raw(hooks.age) === "current");
  character.isWriting = changes.length > 0;
  if (character.isWriting) {
    const values = Object.fromEntries(changes.map(({ name, value }) => [name, value]));
    character.lastWrite = normalise(values);
    character.isOnItsWay = true;
    roll20.orbwrightExplain?.(describe(move), reasonsFor(changes, worker));
    roll20.setAttrs(values, { silent: hooks.isSilent?.(edits) ?? true }, resume);
  }
  sendMessages(goOn);
  if (character.isWriting) yield;
  removeAndSort(draft, worker);
}

/** One read serves the three things that change a draft: the edits, the move, and the history's record of it. */
function planFor({ move, more }: Turn, edits: Edit[], { blueprint, hooks }: Worker) {
  const plan = new Plan(blueprint, !more);
  const asked = sweepingNeeds(more ?? [], blueprint.sections);
  const editedRows = edits.flatMap(({ row }) => row ?? []);
  const afterEdits = plan.add(allNeeds([needsOfEdits(edits), asked]), editedRows);
  const afterMove = plan.add(allNeeds([move.needs, asked]), move.row && [move.row]);
  const afterHistory = plan.add(sweepingNeeds((move !== follow && hooks.history?.fields) || [], []));
  plan.read([blueprint.notice, blueprint.rowsToRemove, ...blueprint.layers.map(({ format }) => format)]);
  plan.read(hooks.age ? [hooks.age] : []);
  return { plan, afterEdits, afterMove, afterHistory };
}

function age(draft: Draft, hooks: Hooks): void {
  if (hooks.age && draft.raw(hooks.age)) draft.put(hooks.age, "old");
}

/** A character that a later version of the sheet has stored is left alone. */
function tooNew(draft: Draft): Outcome | undefined {
  const format = newerFormat(draft);
  const notice = format && word("format-newer", { format });
  return notice ? { notice, refusal: notice } : undefined;
}

/** The derivation behind each derived attribute of a write. */
function reasonsFor(changes: Change[], { blueprint, describe }: Worker): Record<string, string> {
  const givers = new Map(blueprint.derivations.flatMap((each) => each.gives.map((field) => [field, each])));
  return Object.fromEntries(
    changes.flatMap(({ name, field }) => {
      const giver = field?.role === "derived" && givers.get(field);
      return giver ? [[name, describe(giver)]] : [];
    }),
  );
}

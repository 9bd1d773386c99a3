// Ending a chapter: questions, achievements and what they pay.
import { accept, joined, refuse, type SheetBuilder, type Text, word } from "../engine/index.ts";
import { endChapter } from "../rules/advances.ts";
import type { Game } from "../rules/game.ts";
import { labelOf } from "../rules/outcome.ts";
import { withEntry } from "./advances/ledger.ts";
import type { Advances } from "./advances/tracks.ts";
import { type Health, MAX_HEALTH } from "./character.ts";
import { card } from "./chat/cards.ts";
import type { Chat } from "./chat/chat.ts";
import { NONE_STANDING } from "./rolls/attacks.ts";
import type { Roller } from "./rolls/roller.ts";

interface Foundations {
  advances: Advances;
  health: Health;
  roller: Roller;
  chat: Chat;
}

/** `reasons` are the questions and achievements that paid 1 XP each. */
function reportOf(who: string, chapter: number, reasons: Text[]) {
  const vars = { chapter, earned: reasons.length };
  const lines = [word("chapter-earned", vars), ...reasons.map((why) => word("earned-for", { why }))];
  return {
    notice: word("chapter-ended", vars),
    step: word("step-chapter", vars),
    post: card({ who, title: word("chapter-title", vars), text: joined(lines, "\n") }),
  };
}

export function declareChapters(s: SheetBuilder, game: Game, { advances, health, roller, chat }: Foundations) {
  const questions = game.questions.map((id) => s.flag(`question_${id}`, { label: labelOf("question", id) }));
  const achievements = game.achievements.map((id) => ({
    done: s.flag(`achievement_${id}`, { label: labelOf("achievement", id) }),
    paid: s.flag(`achievement_${id}_paid`, { label: labelOf("achievement", id) }),
  }));
  const { xp, chapter, freeAdvances, advancing, ledger } = advances;
  const counts = [xp, chapter, freeAdvances];

  const reads = {
    who: chat.who,
    full: health.max,
    done: achievements.map(({ done }) => done),
    counts: counts.map(({ valid }) => valid),
  };
  const changes = {
    progress: { xp, chapter, freeAdvances, advancing },
    answered: questions,
    paid: achievements.map(({ paid }) => paid),
    used: roller.extras.section.all(roller.extras.used),
    // As typed, so that it is restored whatever it held.
    health: health.current.typed,
    ledger,
    // The old chapter's rolls are past changing, and its attacks past answering.
    rolls: { record: roller.changes.record, standing: roller.changes.standing, ended: roller.chapterEnded },
  };
  s.action("end_chapter", { reads, changes, once: true }, (v) => {
    const bad = counts[v.counts.indexOf(undefined)];
    if (bad) return refuse(bad.rule);
    const reasons = [
      ...questions.filter((_, index) => v.answered[index]),
      ...achievements.filter((_, index) => v.done[index] && !v.paid[index]).map(({ done }) => done),
    ].map(({ label }) => label);
    const outcome = endChapter(v.progress, reasons.length);
    if (!outcome.ok) return refuse(outcome.reason);

    const ended = outcome.value.chapter;
    const values = {
      progress: outcome.value,
      answered: v.answered.map(() => false),
      paid: v.paid.map((isPaid, index) => isPaid || v.done[index]),
      used: v.used.map(() => false),
      health: `${Math.min(v.full, MAX_HEALTH)}`,
      ledger: withEntry(v.ledger, { chapter: ended, xp: reasons.length }),
      rolls: { record: "", standing: NONE_STANDING, ended: `${Date.now()}` },
    };
    return accept(values, reportOf(v.who, ended, reasons));
  });
  return { questions, achievements };
}

// Ending a chapter: questions, achievements and what they pay.
import { accept, joined, refuse, type SheetBuilder, word } from "../../engine/index.ts";
import { endChapter } from "../../rules/advances.ts";
import type { Game } from "../../rules/game.ts";
import { labelOf } from "../../rules/outcome.ts";
import { type Abilities, type Health, MAX_HEALTH } from "../character.ts";
import { type Chat, card } from "../rolls/chat.ts";
import { withChapter } from "./ledger.ts";
import type { Advances } from "./tracks.ts";

interface Foundations {
  advances: Advances;
  health: Health;
  extras: Abilities["extras"];
  chat: Chat;
}

export function declareChapters(s: SheetBuilder, game: Game, { advances, health, extras, chat }: Foundations) {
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
    used: extras.section.all(extras.used),
    // As typed, so that it is restored whatever it held.
    health: health.current.typed,
    ledger,
  };
  s.action("end_chapter", { reads, changes }, (v) => {
    const bad = counts[v.counts.indexOf(undefined)];
    if (bad) return refuse(bad.rule);
    const reasons = [
      ...questions.filter((_, index) => v.answered[index]),
      ...achievements.filter((_, index) => v.done[index] && !v.paid[index]).map(({ done }) => done),
    ].map(({ label }) => label);
    const outcome = endChapter(v.progress, reasons.length);
    if (!outcome.ok) return refuse(outcome.reason);

    const vars = { chapter: outcome.value.chapter, earned: reasons.length };
    const notice = word("chapter-ended", vars);
    return accept(
      {
        progress: outcome.value,
        answered: v.answered.map(() => false),
        paid: v.paid.map((isPaid, index) => isPaid || v.done[index]),
        used: v.used.map(() => false),
        health: `${Math.min(v.full, MAX_HEALTH)}`,
        ledger: withChapter(v.ledger, vars.chapter, vars.earned),
      },
      {
        notice,
        step: word("step-chapter", vars),
        post: card({
          who: v.who,
          title: notice,
          text: joined(
            reasons.map((why) => word("earned-for", { why })),
            "\n",
          ),
        }),
      },
    );
  });
  return { questions, achievements };
}

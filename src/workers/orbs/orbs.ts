// An orb's row, and what its points make.
import { joined, macro, type Section, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import { ELEMENTS, type Game, type Points } from "../../rules/game.ts";
import { sum } from "../../rules/numbers.ts";
import { MAX_POINTS, nearestRecipe, writeRatio } from "../../rules/orbs.ts";
import { labelOf } from "../../rules/outcome.ts";
import type { Chat } from "../chat/chat.ts";
import { labelled } from "../phrases.ts";
import { colourOf } from "./colour.ts";
import { givesText, orbName, pointsOf, pointsText, readingOf, summaryOf, titleOf } from "./wording.ts";

function hintFor(points: Points, game: Game): Text {
  const nearest = nearestRecipe(points, game.recipes);
  return nearest ? word("hint", { recipe: labelOf("recipe", nearest.id), points: pointsText(nearest.add) }) : "";
}

const FACTS = {
  worth: "worth",
  level: "level",
  ratio: "ratio",
  type: "type",
  recipe: "recipe",
  tier: "tier",
  hint: "hint",
  title: "title",
  gives: "gives",
  colour: "colour",
  problem: "problem",
  nameChat: "name_chat",
  textChat: "text_chat",
};

export type Orbs = ReturnType<typeof declareOrbs>;

export function declareOrbs(s: SheetBuilder, game: Game, gear: Section<"gear">, chat: Chat) {
  const section = s.section("orbs");
  const name = section.text("name", labelled("name"));
  const points = ELEMENTS.map((id, index) =>
    section.whole(id, { min: 0, max: MAX_POINTS, initial: index ? 0 : 1, label: labelOf("element", id), warn: false }),
  );
  const selected = section.flag("selected", { ...labelled("selected"), fleeting: true });
  const holder = section.link("gear", gear, labelled("gear"));
  const typed = { name, points: points.map(({ valid }) => valid) };
  section.title(typed, (v) => orbName(v, game));

  const facts = section.derivedGroup(FACTS, { ...typed, counted: points }, (v) => {
    const orb = readingOf(v, game);
    const gives = givesText(orb, game);
    return {
      worth: sum(v.counted),
      level: orb.level,
      ratio: orb.level ? writeRatio(orb.ratio) : "",
      type: orb.type,
      recipe: orb.recipe ?? "",
      tier: orb.tier,
      hint: orb.type === "composite" ? hintFor(pointsOf(v), game) : "",
      title: titleOf(orb),
      gives,
      colour: colourOf(orb.ratio),
      problem: joined(
        points.map(({ rule }, index) => (v.points[index] === undefined ? rule : "")),
        " ",
      ),
      nameChat: macro`${orbName(v, game)}`,
      textChat: macro`${joined([summaryOf(orb), gives], "\n")}`,
    };
  });
  chat.show(section, "show", { title: facts.nameChat, text: facts.textChat });
  return { section, points, selected, holder, typed };
}

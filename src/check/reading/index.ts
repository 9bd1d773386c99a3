import type { Flaw } from "../common/finding.ts";
import type { Subject } from "../sheet/subject.ts";
import { actionFlaws } from "./actions.ts";
import { attributeFlaws } from "./attributes.ts";
import { chatCssFlaws } from "./chat-css.ts";
import { choiceFlaws } from "./choices.ts";
import { classFlaws } from "./classes.ts";
import { copyFlaws } from "./copies.ts";
import { cssFlaws } from "./css.ts";
import { defaultFlaws } from "./defaults.ts";
import { eventFlaws } from "./events.ts";
import { fieldFlaws } from "./fields.ts";
import { formulaFlaws } from "./formulas.ts";
import { htmlFlaws } from "./html.ts";
import { labelFlaws } from "./labels.ts";
import { manifestFlaws } from "./manifest.ts";
import { rollNameFlaws } from "./roll-names.ts";
import { rollFlaws } from "./rolls.ts";
import { sectionFlaws } from "./sections.ts";
import { structureFlaws } from "./structure.ts";
import { templateKeyFlaws } from "./template-keys.ts";
import { templateFlaws } from "./templates.ts";
import { translationFlaws } from "./translation.ts";
import { workerFlaws } from "./worker.ts";

const families = [
  workerFlaws,
  eventFlaws,
  actionFlaws,
  rollNameFlaws,
  rollFlaws,
  formulaFlaws,
  structureFlaws,
  classFlaws,
  choiceFlaws,
  copyFlaws,
  templateKeyFlaws,
  fieldFlaws,
  defaultFlaws,
  labelFlaws,
  attributeFlaws,
  sectionFlaws,
  templateFlaws,
  cssFlaws,
  chatCssFlaws,
  htmlFlaws,
  manifestFlaws,
  translationFlaws,
];

export const readingFlaws = (subject: Subject): Flaw[] => families.flatMap((family) => [...family(subject)]);

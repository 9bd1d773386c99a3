import type { Flaw } from "../common/finding.ts";
import { copyFlaws } from "../rules/fields/copy-slip.ts";
import { defaultFlaws } from "../rules/fields/default-conflict.ts";
import { choiceFlaws } from "../rules/fields/duplicate-choice.ts";
import { fieldFlaws } from "../rules/fields/field-name.ts";
import { formulaFlaws } from "../rules/fields/formula.ts";
import { sectionFlaws } from "../rules/fields/section-duplicate.ts";
import { attributeFlaws } from "../rules/fields/unknown-attribute.ts";
import { chatCssFlaws } from "../rules/files/chat-css.ts";
import { classFlaws } from "../rules/files/css-class.ts";
import { cssFlaws } from "../rules/files/css-rejected.ts";
import { htmlFlaws } from "../rules/files/html-stripped.ts";
import { structureFlaws } from "../rules/files/html-structure.ts";
import { manifestFlaws } from "../rules/files/manifest.ts";
import { translationFlaws } from "../rules/files/translation.ts";
import { rollNameFlaws } from "../rules/rolls/roll-name.ts";
import { rollFlaws } from "../rules/rolls/roll-syntax.ts";
import { templateFlaws } from "../rules/rolls/roll-template.ts";
import { templateKeyFlaws } from "../rules/rolls/template-key.ts";
import { actionFlaws } from "../rules/worker/dead-action.ts";
import { workerFlaws } from "../rules/worker/worker-load.ts";
import { eventFlaws } from "../sheet/events.ts";
import type { Subject } from "../sheet/subject.ts";
import { labelFlaws } from "./labels.ts";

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

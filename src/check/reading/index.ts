import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { attributeFaults } from "./attributes.ts";
import { buttonFaults } from "./buttons.ts";
import { chatCssFaults } from "./chat-css.ts";
import { cssFaults } from "./css.ts";
import { defaultFaults } from "./defaults.ts";
import { eventFaults } from "./events.ts";
import { fieldFaults } from "./fields.ts";
import { htmlFaults } from "./html.ts";
import { manifestFaults } from "./manifest.ts";
import { sectionFaults } from "./sections.ts";
import { templateFaults } from "./templates.ts";
import { translationFaults } from "./translation.ts";
import { workerFaults } from "./worker.ts";

const families = [
  workerFaults,
  eventFaults,
  buttonFaults,
  fieldFaults,
  defaultFaults,
  attributeFaults,
  sectionFaults,
  templateFaults,
  cssFaults,
  chatCssFaults,
  htmlFaults,
  manifestFaults,
  translationFaults,
];

export const readingFaults = (subject: Subject): Fault[] => families.flatMap((family) => [...family(subject)]);

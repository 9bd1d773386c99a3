import checkboxValue from "./fields/checkbox-value.ts";
import copySlip from "./fields/copy-slip.ts";
import defaultConflict from "./fields/default-conflict.ts";
import duplicateChoice from "./fields/duplicate-choice.ts";
import fieldName from "./fields/field-name.ts";
import formula from "./fields/formula.ts";
import inputType from "./fields/input-type.ts";
import sectionDuplicate from "./fields/section-duplicate.ts";
import sectionName from "./fields/section-name.ts";
import unknownAttribute from "./fields/unknown-attribute.ts";
import chatCss from "./files/chat-css.ts";
import cssClass from "./files/css-class.ts";
import cssRejected from "./files/css-rejected.ts";
import htmlStripped from "./files/html-stripped.ts";
import htmlStructure from "./files/html-structure.ts";
import manifest from "./files/manifest.ts";
import translation from "./files/translation.ts";
import playBadValue from "./playing/play-bad-value.ts";
import playChatty from "./playing/play-chatty.ts";
import playComputed from "./playing/play-computed.ts";
import playException from "./playing/play-exception.ts";
import playFormulaRead from "./playing/play-formula-read.ts";
import playLostUpdate from "./playing/play-lost-update.ts";
import playLostWrite from "./playing/play-lost-write.ts";
import playNoCharacter from "./playing/play-no-character.ts";
import playNoEffect from "./playing/play-no-effect.ts";
import playOpenGrows from "./playing/play-open-grows.ts";
import playOpenResets from "./playing/play-open-resets.ts";
import playOrder from "./playing/play-order.ts";
import playRoll from "./playing/play-roll.ts";
import playRunaway from "./playing/play-runaway.ts";
import playStale from "./playing/play-stale.ts";
import playTwoWriters from "./playing/play-two-writers.ts";
import rollName from "./rolls/roll-name.ts";
import rollSyntax from "./rolls/roll-syntax.ts";
import rollTemplate from "./rolls/roll-template.ts";
import templateKey from "./rolls/template-key.ts";
import templateOutcome from "./rolls/template-outcome.ts";
import upgradeButton from "./upgrade/upgrade-button.ts";
import upgradeChoice from "./upgrade/upgrade-choice.ts";
import upgradeException from "./upgrade/upgrade-exception.ts";
import upgradeField from "./upgrade/upgrade-field.ts";
import upgradeOverwrite from "./upgrade/upgrade-overwrite.ts";
import upgradeSection from "./upgrade/upgrade-section.ts";
import deadAction from "./worker/dead-action.ts";
import eventName from "./worker/event-name.ts";
import rowActionName from "./worker/row-action-name.ts";
import workerLoad from "./worker/worker-load.ts";
import workerMisuse from "./worker/worker-misuse.ts";
import workerSlip from "./worker/worker-slip.ts";

/** In the order of a report. */
// biome-ignore format: a line for each would double the file
export const rules = [
  workerLoad, workerSlip, workerMisuse, eventName, deadAction, fieldName, inputType, defaultConflict,
  unknownAttribute, checkboxValue, duplicateChoice, copySlip, formula, sectionName, sectionDuplicate, rowActionName,
  rollName, rollSyntax, rollTemplate, templateKey, templateOutcome, cssRejected, cssClass, chatCss, htmlStructure,
  htmlStripped, manifest, translation, playException, playBadValue, playStale, playOrder, playOpenGrows,
  playOpenResets, playLostUpdate, playLostWrite, playTwoWriters, playNoEffect, playFormulaRead, playComputed,
  playNoCharacter, playRunaway, playChatty, playRoll, upgradeField, upgradeSection, upgradeOverwrite, upgradeChoice,
  upgradeButton, upgradeException,
];

/** ESLint's rules that find mistakes and not matters of style, each with what the player meets. */
export const slipRules = new Map<string, string>([
  ["no-undef", "the handler stops when it gets here"],
  ["no-const-assign", "the handler stops when it gets here"],
  ["no-dupe-keys", "the first value is lost"],
  ["no-duplicate-case", "the second case never runs"],
  ["no-dupe-else-if", "that branch never runs"],
  ["no-cond-assign", "the value is overwritten where it was to be compared"],
  ["no-constant-binary-expression", "the result is the same whatever the values are"],
  ["no-unsafe-negation", "the test is not the one that was meant"],
  ["no-unexpected-multiline", "two statements run together as one"],
  ["no-template-curly-in-string", "the text keeps its dollar sign and braces"],
  ["no-sparse-arrays", "the list has a hole in it"],
  ["for-direction", "the loop never ends, or never starts"],
  ["use-isnan", "the test never notices a NaN"],
  ["valid-typeof", "the test always comes out the same"],
]);

const provided = `on getAttrs setAttrs getSectionIDs setSectionOrder generateRowID generateUUID removeRepeatingRow
  getTranslationByKey getTranslationLanguage setDefaultToken getActiveCharacterId getActiveRepeatingField startRoll
  finishRoll $20 _ log window trigger forceSheetRender populateListOptions getCompendiumPage getCompendiumQuery
  startCharactermancer finishCharactermancer changeCharmancerPage getCharmancerData deleteCharmancerData
  setCharmancerText setCharmancerOptions disableCharmancerOptions showChoices hideChoices changeCompendiumPage
  addRepeatingSection getRepeatingSections clearRepeatingSections clearRepeatingSectionById`;

/** What Roll20 adds to the globals of a Web Worker. */
export const workerGlobals = Object.fromEntries(provided.split(/\s+/).map((name) => [name, true]));

import type { Roll20Globals } from "../../harness/api.ts";

declare const finishRoll: Roll20Globals["finishRoll"];
declare const generateRowID: Roll20Globals["generateRowID"];
declare const getActiveCharacterId: Roll20Globals["getActiveCharacterId"];
declare const getAttrs: Roll20Globals["getAttrs"];
declare const getSectionIDs: Roll20Globals["getSectionIDs"];
declare const getTranslationLanguage: Roll20Globals["getTranslationLanguage"];
declare const on: Roll20Globals["on"];
declare const removeRepeatingRow: Roll20Globals["removeRepeatingRow"];
declare const setAttrs: Roll20Globals["setAttrs"];
declare const setSectionOrder: Roll20Globals["setSectionOrder"];
declare const startRoll: Roll20Globals["startRoll"];

/** The worker's globals, typed. */
export const roll20 = {
  finishRoll,
  generateRowID,
  getActiveCharacterId,
  getAttrs,
  getSectionIDs,
  getTranslationLanguage,
  on,
  removeRepeatingRow,
  setAttrs,
  setSectionOrder,
  startRoll,
};

/**
 * Properties that never leave the sheet's script, so the bundler may shorten them. One that is missing here only costs
 * bytes. Never list one that is stored, looked up by a string, filled into a message, or part of Roll20 or `Game`.
 */
export const PRIVATE_NAMES = `
  action addRow added advances advancing after all allRows alone before best bonus bonuses boxes budgets cards
  changes character choice colour colours columns complete concept contents creating creationWarning damage
  damageValue deck decode deleted deletions derivations derive deriveRow derived done end equipped everyRow fields
  fixOrder flag forgeLevel forgeRatio forget freeAdvances health healthMax hint history holder idMaker inEveryRow
  initial inputs isGone isNew isStored isValid keeper kind label lastHeard limit listing loaded memory mergeColour
  mergePreview mergeState migrate migrations modifier modifierMacro move nameChat newId note notes offers ok open
  order own paid pressed problem problems progress put putRaw queue rankLabel read reads reason removeRow removed
  reply result resultChat retired role roll20 roster rowName rows run running say scope scores sections selected
  selection sheet showXp skillChat skillMacro spelling spent startingSkillWarning state store submit tab table text
  textChat tier times transfer unconfirmed undoLabel unknown unrecorded used waiting warning watches whisper
  whisperMacro whole widen wieldWarning wielded worth write writes
`.match(/\w+/g) as string[];

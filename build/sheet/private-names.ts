/**
 * Properties that never leave the sheet's script, so the bundler may shorten them. One that is missing here only costs
 * bytes. Never list one that is stored, looked up by a string, filled into a message, or part of Roll20 or JavaScript.
 */
export const PRIVATE_NAMES = `
  achievements action addRow added advancePrice advances advancing after all allRows alone base baseHealth before best
  bonus bonuses boxes budgets cards changes character choice colour colours columns complete concept contents creating
  creationWarning damage damageValue deck decode deleted deletions derivations derive deriveRow derived done end
  equipped everyRow feeds fields fixOrder flag forced forgeLevel forgeRatio forget freeAdvances health healthMax hint
  history holder idMaker inEveryRow initial inputs isGone isNew isStored isValid keeper kind label ladder lastHeard
  limit listing loaded memory memorySizes memoryStart mergeColour mergePreview mergeState migrate migrations modifier
  modifierMacro move nameChat newId note notes notice offers ok open order own paid perLevel prefix pressed problem
  problems progress put putRaw questions queue rankLabel read reads reason recipes removeRow removed reply result
  resultChat retired role roll20 roster rowName rows run running say scope scores section sections selected selection
  sheet showXp skillCap skillChat skillMacro source spelling spent startingAdvances startingSkill startingSkillWarning
  statCap state stats store submit tab table text textChat tier times tracks transfer unconfirmed undoLabel unknown
  unrecorded used waiting warning watches whisper whisperMacro whole widen wieldLimit wieldWarning wielded worth write
  writes
`.match(/\w+/g) as string[];

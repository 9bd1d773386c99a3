import { type ChatQuirks, defaultChatQuirks } from "./chat/types.ts";

/** Behaviour of Roll20 that nobody has established. A sheet that works either way is safe. */
export interface Quirks extends ChatQuirks {
  /** Whether writing `1` over `"1"` raises a change event. */
  retypedValueFires: boolean;
  /** Whether a first write that equals the HTML default raises a change event. */
  defaultWriteFires: boolean;
  /** Whether a silent write to a row's field raises its events anyway. */
  silentRowsLeak: boolean;
  /** Whether the callback of `setAttrs` runs before the change events of that write. */
  callbackBeforeEvents: boolean;
  /** Whether a change handler still reads the old values of the later keys of the same `setAttrs`. */
  staleReadsInEvents: boolean;
  /** Whether a number or boolean that a worker wrote comes back as one, or as text. */
  numbersSurvive: boolean;
  /** Whether `getAttrs` gives `""` for a name that is neither stored nor in the HTML, or leaves the key out. */
  absentNamesAreBlank: boolean;
  /** Whether an unwritten hidden input reads as `""`, whatever its `value`. */
  hiddenDefaultsAreBlank: boolean;
  /** Whether the keys of a `getAttrs` result are spelled as asked, or in lower case. */
  echoSpelling: boolean;
  /** Whether `getSectionIDs` gives ids in lower case, or as stored. */
  lowerCaseSectionIds: boolean;
  /** Whether the callback of `setSectionOrder` ever runs. */
  sectionOrderCallsBack: boolean;
  /** Whether rows move when `setAttrs` writes their `_reporder_` list, or only once the sheet is opened again. */
  orderWritesMoveRows: boolean;
  /** Whether translations can be read while the script loads. */
  translationsAtLoad: boolean;
  /** Whether a `var` or function of one script block is visible in the next. */
  scriptsShareGlobals: boolean;
  /** Whether change handlers run a second time, as if in another viewer's browser. */
  otherViewersRunHandlers: boolean;
  /** Whether a row edit fires its field's event before its section's and the bare field's, or after them. */
  specificRowEventFirst: boolean;
  /** Whether a change to `x` or `x_max` fires the events of both. */
  maxFiresBoth: boolean;
  /** Whether opening the sheet also fires a change event with no values for each stored attribute. */
  openFiresBlankChanges: boolean;
  /** Whether `previousValue` on a first write repeats the new value, or gives the default. */
  firstPreviousIsNew: boolean;
  /** Whether the `sourceAttribute` of a row's click keeps the capitals of the row id. */
  clickKeepsRowIdCase: boolean;
  /** Whether the `triggerName` of a removal ends with the row id. */
  removalNamesRow: boolean;
  /** Whether a row's action button works when its name has an underscore. */
  rowActionUnderscoresWork: boolean;
  /** Whether renaming the character in the journal fires `change:character_name`. */
  renameFires: boolean;
  /** Whether the changes of a compendium drop have the `sourceType` `"player"`, or `"api"`. */
  dropIsPlayer: boolean;
  /** Whether a drop on the sheet fires `sheet:compendium-drop`, as one on the map does. */
  sheetDropFiresEvent: boolean;
  /** Whether the default settings of `sheet.json` raise change events as a new character takes them. */
  settingsFireEvents: boolean;
  /** Whether the last of two differing defaults for one attribute stands, or the first. */
  lastDefaultWins: boolean;
  /** Whether a radio group with nothing checked reads as its first value, or as `""`. */
  firstRadioIsDefault: boolean;
  /** Whether a select with nothing selected reads as its first option, or as `""`. */
  firstOptionIsDefault: boolean;
  /** Whether a select whose value matches no option shows its first option, or nothing. */
  unknownOptionShowsFirst: boolean;
  /** Whether `data-*`, `tabindex` and `style` survive on the sheet's elements. */
  keepsExtraAttributes: boolean;
  /** Whether the `value` attribute follows the stored value on text and number inputs, as it does on hidden ones. */
  valueAttributeFollows: boolean;
  /** Whether every `name` inside a row gains the row's id. A radio's always does. */
  rowNamesRewritten: boolean;
}

export const defaultQuirks: Quirks = {
  retypedValueFires: false,
  defaultWriteFires: true,
  silentRowsLeak: false,
  callbackBeforeEvents: false,
  staleReadsInEvents: false,
  numbersSurvive: true,
  absentNamesAreBlank: false,
  hiddenDefaultsAreBlank: false,
  echoSpelling: true,
  lowerCaseSectionIds: true,
  sectionOrderCallsBack: false,
  orderWritesMoveRows: false,
  translationsAtLoad: true,
  scriptsShareGlobals: false,
  otherViewersRunHandlers: false,
  specificRowEventFirst: true,
  maxFiresBoth: true,
  openFiresBlankChanges: false,
  firstPreviousIsNew: false,
  clickKeepsRowIdCase: true,
  removalNamesRow: false,
  rowActionUnderscoresWork: false,
  renameFires: false,
  dropIsPlayer: true,
  sheetDropFiresEvent: false,
  settingsFireEvents: false,
  lastDefaultWins: false,
  firstRadioIsDefault: false,
  firstOptionIsDefault: true,
  unknownOptionShowsFirst: false,
  keepsExtraAttributes: true,
  valueAttributeFollows: false,
  rowNamesRewritten: false,
  ...defaultChatQuirks,
};

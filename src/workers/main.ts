// The entry of the sheet's script.
import type { Roll20 } from "./roll20.ts";
import { type SheetData, start } from "./start.ts";

declare const self: Roll20;
/** The build declares this around the bundle. */
declare const SHEET_DATA: SheetData;

start(self, SHEET_DATA);

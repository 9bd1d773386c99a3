import { createRequire } from "node:module";
import type * as Jsdom from "jsdom";
import { isLegacy } from "../roll20/manifest.ts";
import { readMarkup } from "../roll20/markup/index.ts";
import type { Sheet, SheetOptions } from "./api.ts";
import { checkHtml } from "./arguments.ts";
import { showSheet } from "./dom/view.ts";
import type { Character } from "./host/character.ts";
import type { Host } from "./host/host.ts";
import { layoutOfMarkup } from "./host/layout.ts";
import { Session, type SessionOptions, type Viewer } from "./session.ts";
import { threadTransport } from "./transport/thread.ts";
import { closingOnFailure, createVerbs } from "./verbs/index.ts";

function createDocument(viewer: Viewer, character: Character, legacy: boolean): Document {
  // Required only now, because loading jsdom takes longer than most whole tests.
  const { JSDOM }: typeof Jsdom = createRequire(import.meta.url)("jsdom");
  const { window } = new JSDOM("<!doctype html>");
  viewer.onClose.push(() => window.close());
  showSheet(window.document, { host: viewer.host, character, legacy });
  return window.document;
}

/** Loads the worker but opens nothing yet: `sheet.reopen()` does. The checker reaches the host through this. */
export async function loadSheet(
  options: SheetOptions & SessionOptions,
): Promise<{ sheet: Sheet; host: Host; character: Character }> {
  const markup = readMarkup(checkHtml(options?.html));
  const { first } = new Session(options, (quirks) => layoutOfMarkup(markup, quirks), threadTransport);
  const character = first.host.addCharacter(options.attrs);
  const sheet = createVerbs(first, character, {
    addViewer: async (beside) => beside.addViewer(threadTransport),
    extend(viewer, shown) {
      const { legacy, manifest, html } = options;
      let document: Document | undefined;
      const get = () => (document ??= createDocument(viewer, shown, legacy ?? isLegacy({ manifest, html })));
      // Not enumerable, or printing a sheet in a failed assertion would load jsdom.
      return Object.defineProperty({}, "document", { get }) as Pick<Sheet, "document">;
    },
  });
  await closingOnFailure(sheet, sheet.settle());
  return { sheet, host: first.host, character };
}

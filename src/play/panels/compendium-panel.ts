import type { CompendiumPage } from "../../harness/api.ts";
import { droppedValues } from "../../harness/compendium/drop.ts";
import { categoryOf, referenceTo } from "../../harness/compendium/page.ts";
import { dropTargetsIn, type ShownTarget } from "../../harness/dom/drop-targets.ts";
import type { RunningSheet } from "../stage/running-sheet.ts";
import { ask } from "../ui/dialog.ts";
import { button, byId, counted, create, onSubmit, reportIn } from "../ui/elements.ts";
import { clearNotice } from "../ui/notices.ts";
import { readPageFile, readPages } from "./compendium-pages.ts";

const mostShown = 200;
const draggedType = "application/x-compendium-page";

/** Keeps the pages that the author supplies, and drops them on the sheet. */
export class CompendiumPanel {
  readonly pages: CompendiumPage[] = [];
  readonly #running: () => RunningSheet;
  readonly #frame: Document;
  readonly #filter = byId<HTMLInputElement>("compendium-filter");
  #offered: CompendiumPage[] = [];

  /** `reveal` shows the panel, for the outcome of a file that was dragged onto the page. */
  constructor(running: () => RunningSheet, frame: Document, reveal: () => void) {
    this.#running = running;
    this.#frame = frame;
    this.#filter.oninput = () => this.#render();
    this.#listenToForm();
    for (const heard of [document, frame]) {
      heard.addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
      heard.addEventListener("drop", (event) => {
        if (!isOurs(event)) return;
        event.preventDefault();
        reveal();
        void report(() => this.#takeDragged(event));
      });
    }
  }

  #listenToForm(): void {
    const [text, picker] = [byId<HTMLTextAreaElement>("compendium-text"), byId<HTMLInputElement>("compendium-file")];
    onSubmit("compendium-form", () =>
      report(() => {
        const added = this.#add(readPages(text.value));
        text.value = "";
        return added;
      }),
    );
    byId("compendium-open").onclick = () => picker.click();
    picker.onchange = async () => {
      await report(async () => this.#add(await readFiles(picker.files)));
      picker.value = "";
    };
  }

  /** The pages that the project offers, in place of those that it offered before. */
  offer(pages: CompendiumPage[] = []): void {
    if (pages.length + this.#offered.length === 0) return;
    const own = this.pages.splice(0).filter((page) => !this.#offered.includes(page));
    this.#offered = pages;
    this.#add([...pages, ...own]);
  }

  /** A page takes the place of an earlier one of its category and name. */
  #add(pages: CompendiumPage[]): string {
    const places = new Map(this.pages.map((page, place) => [referenceTo(page), place]));
    for (const page of pages) {
      const place = places.get(referenceTo(page)) ?? this.pages.length;
      places.set(referenceTo(page), place);
      this.pages[place] = page;
    }
    this.#render();
    clearNotice("lookup");
    return `Added ${counted(pages.length, "page")}. Press Drop, or drag one onto the sheet.`;
  }

  #render(): void {
    const wanted = this.#filter.value.trim().toLowerCase();
    const matches = this.pages.filter((page) => referenceTo(page).toLowerCase().includes(wanted));
    const more = matches.length - mostShown;
    const hint = more > 0 ? `Filter to see ${more} more.` : matches.length === 0 && "No page matches.";
    const items = matches.slice(0, mostShown).map((page) => this.#itemFor(page));
    byId("compendium").replaceChildren(...items, hint ? create("p", { className: "play-hint" }, hint) : "");
  }

  #itemFor(page: CompendiumPage): HTMLElement {
    const drop = button("Drop", () => report(async () => this.#drop(page, await this.#chooseTarget(page))));
    drop.ariaLabel = `Drop ${page.name}`;
    const item = create("div", { className: "play-compendium-page", draggable: true }, page.name);
    item.append(create("small", {}, categoryOf(page)), drop);
    item.ondragstart = (event) => event.dataTransfer?.setData(draggedType, String(this.pages.indexOf(page)));
    return item;
  }

  async #takeDragged({ dataTransfer, target }: DragEvent): Promise<string> {
    const listed = this.pages[Number.parseInt(dataTransfer?.getData(draggedType) ?? "", 10)];
    const pages = listed ? [listed] : await readFiles(dataTransfer?.files);
    const added = listed ? "" : this.#add(pages);
    const [page, another] = pages;
    if (!page || another || (target as Node).ownerDocument !== this.#frame) return added;
    const under = this.#targets().findLast(({ element }) => element.contains(target as Node));
    if (!under) throw new Error("That part of the sheet takes no page. Press Drop to use a part that does.");
    return this.#drop(page, under);
  }

  #targets(): ShownTarget[] {
    const targets = dropTargetsIn(this.#frame, this.#running().host.layout.markup);
    if (targets.length > 0) return targets;
    throw new Error("No element of the sheet has the class compendium-drop-target. If a row would, add one first.");
  }

  /** Asks only when several that can be seen would take something from the page. */
  async #chooseTarget(page: CompendiumPage): Promise<ShownTarget | undefined> {
    const all = this.#targets();
    const takers = all.filter(({ target }) => droppedValues(page, target).length > 0);
    const seen = takers.filter(({ element }) => element.checkVisibility());
    const targets = seen.length > 0 ? seen : takers;
    if (targets.length <= 1) return targets[0] ?? all[0];
    const options = targets.map((target, place) => ({ label: this.#describe(target), value: String(place) }));
    const answer = await ask({ prompt: `Drop ${page.name} on`, accept: "Drop", initial: "0", options });
    return answer === null ? undefined : targets[Number(answer)];
  }

  #describe({ target, row }: ShownTarget): string {
    if (row) return `${row.section}, row ${this.#running().character.rowIds(row.section).indexOf(row.id) + 1}`;
    return `the part with ${target.controls[0]?.name}`;
  }

  #drop(page: CompendiumPage, shown: ShownTarget | undefined): string {
    if (!shown) return "";
    const { target, row } = shown;
    if (droppedValues(page, target).length === 0) {
      const keys = [...new Set(target.controls.map(({ attributes }) => attributes.accept))].slice(0, 12);
      throw new Error(`${page.name} has nothing that the sheet accepts there: ${keys.join(", ") || "no keys at all"}.`);
    }
    const { character } = this.#running();
    this.#running().act(`drop ${page.name}`, () => character.drop(page, target, row));
    return `Dropped ${page.name} on ${character.name}.`;
  }
}

const report = (work: () => string | Promise<string>) => reportIn("compendium-status", async () => [await work()]);

const isOurs = ({ dataTransfer }: DragEvent): boolean =>
  dataTransfer?.types.some((type) => type === "Files" || type === draggedType) ?? false;

const readFiles = async (files: FileList | null | undefined): Promise<CompendiumPage[]> =>
  (await Promise.all(Array.from(files ?? [], readPageFile))).flat();

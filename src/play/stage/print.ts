// A frame cannot run over several printed pages, so while the page prints it shows a copy of the sheet instead.
import { create } from "../ui/elements.ts";

const onlyTheSheet = "body > :not(#dialog-window) { display: none !important; }";

function copyOf(sheet: Document): Element[] {
  const copies = [...sheet.querySelectorAll("head > style, body > *")].map((part) => document.importNode(part, true));
  const lists = sheet.querySelectorAll("select");
  // A copy keeps what was typed or ticked, but not what was chosen.
  for (const [place, list] of copies.flatMap((copy) => [...copy.querySelectorAll("select")]).entries()) {
    list.selectedIndex = lists[place]?.selectedIndex ?? -1;
  }
  return copies;
}

/** Makes every way of printing the page print the sheet alone, in light mode. `finish` draws whatever was left for later. */
export function printSheetAlone(sheet: Document, finish: () => void): void {
  // An author's developer tools can imitate print, and then only this tells of it.
  const printMedia = matchMedia("print");
  let isPrinting = false;
  let added: Element[] = [];

  function follow(event: Event): void {
    if (event.type !== "change") isPrinting = event.type === "beforeprint";
    else if (isPrinting) return;
    finish();
    for (const element of added) element.remove();
    added =
      isPrinting || printMedia.matches ? [...copyOf(sheet), create("style", { media: "print" }, onlyTheSheet)] : [];
    for (const element of added) (element.localName === "style" ? document.head : document.body).append(element);
  }

  addEventListener("beforeprint", follow);
  addEventListener("afterprint", follow);
  printMedia.addEventListener("change", follow);
}

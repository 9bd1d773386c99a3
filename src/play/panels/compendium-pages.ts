import type { CompendiumPage } from "../../harness/api.ts";
import { checkPage } from "../../harness/compendium/page.ts";
import { parsePasted } from "./pasted-json.ts";

const largestFile = 20 * 1024 * 1024;

/** Reads one page, or a list of them. Throws if any is not a page. */
export function readPages(text: string): CompendiumPage[] {
  const pages = [parsePasted(text)].flat().map(checkPage);
  if (pages.length === 0) throw new Error("That list holds no pages.");
  return pages;
}

// Unlike `file.text()`, a FileReader follows the byte-order mark of UTF-16.
const textOf = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

export async function readPageFile(file: File): Promise<CompendiumPage[]> {
  try {
    if (file.size > largestFile) throw new Error("It is over 20 MB.");
    const text = await textOf(file);
    if (/[\0\uFFFD]/.test(text)) throw new Error("It is not UTF-8 text. Save it as UTF-8, or paste its text.");
    return readPages(text);
  } catch (error) {
    throw new Error(`${file.name}: ${Object(error).message}`);
  }
}

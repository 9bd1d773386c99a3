// Finds the author's files that a build passed over, so that none is ignored without a word.
import { realpathSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { didYouMean } from "../../src/harness/nearest.ts";
import { BuildError, type BuildFault, describeFault } from "./build-error.ts";
import { entriesIn, statOf } from "./files.ts";
import type { Overlay } from "./overlay.ts";
import { encodingDoubt } from "./text.ts";

const SOURCE = /\.(json|pug|s[ac]ss|css|html?|[cm]?[jt]s)$/i;
/** Sources that are for an editor or a test runner. */
const FOR_TOOLS = /\.(d|test|spec)\.[cm]?[jt]s$|\.schema\.json$|(^|\/)([jt]sconfig.*|package)\.json$/;
/** What a build passes on unread. */
const COPIED = /^translations\//;
/** What a build may itself write beside sheet/. */
const WRITTEN = /^(sheet\.(json|html)|translation\.json)$/;

/** A name without what an editor, a download or a hidden extension has done to it. */
const plain = (path: string): string =>
  path
    .toLowerCase()
    .replace(/(\.txt|\.rtf|[ .])+$/, "")
    .replace(/ ?\(\d+\)(?=\.\w+$)/, "")
    .replace(/\.json[c5]$/, ".json")
    .replace(/(\.\w+)\1$/, "$1");

const stem = (path: string): string => posix.parse(plain(path)).name.replace(/^_/, "");

/** By the file itself, not its name: Windows and macOS find `Game.JSON` when asked for `game.json`. */
const identityOf = (file: string): string | undefined => statOf(file) && realpathSync.native(file);

class Survey {
  readonly errors: BuildFault[] = [];
  readonly warnings: BuildFault[] = [];
  private readonly sought: string[];
  private readonly used: Set<string | undefined>;

  constructor(private readonly overlay: Overlay) {
    this.sought = [...overlay.sought];
    // A file behind a link is known to the compilers by its real path, which lies outside.
    this.used = new Set([...this.sought.map((path) => join(overlay.own, path)), ...overlay.outside].map(identityOf));
    for (const file of entriesIn(overlay.own)) this.visit(file, overlay.pathOf(file) as string);
    for (const path of this.sought) this.lookBeside(path);
  }

  private has(path: string): boolean {
    return statOf(join(this.overlay.own, path))?.isFile() ?? false;
  }

  private visit(file: string, path: string): void {
    const identity = identityOf(file);
    if (identity === undefined) {
      const isNeeded = this.sought.some((each) => `${each}/`.startsWith(`${path}/`));
      (isNeeded ? this.errors : this.warnings).push({ file, cause: "This is a link to something that is not there." });
    } else if (!this.used.has(identity)) this.explain(file, path);
    else if (SOURCE.test(path) && !COPIED.test(path)) {
      const doubt = encodingDoubt(file);
      if (doubt) this.warnings.push({ file, ...doubt });
    }
  }

  private explain(file: string, path: string): void {
    // Any language may be added, so its file need not have been looked for.
    const language = /^lang\/[^/]+\.json$/.exec(plain(path))?.[0];
    const meant = this.sought.find((each) => each.toLowerCase() === plain(path)) ?? language;
    if (meant === path) return;
    if (meant && !this.has(meant)) {
      this.errors.push({ file, cause: `The build cannot use it under this name. Rename it to ${meant}.` });
    } else if (meant) {
      this.warnings.push({ file, cause: `The build does not use this file. It reads ${meant} instead.` });
    } else {
      const namesake = this.sought.find((each) => stem(each) === stem(path) && !this.has(each));
      const hint = namesake ? didYouMean(namesake, [namesake]) : didYouMean(path, this.sought, { mostEdits: 2 });
      const isSource = SOURCE.test(plain(path)) ? !FOR_TOOLS.test(path) : namesake && /^[^.]+(\.txt)?$/i.test(path);
      if (isSource) this.warnings.push({ file, cause: `The build does not use this file.${hint}` });
    }
  }

  private lookBeside(path: string): void {
    const file = join(dirname(this.overlay.own), path);
    if (WRITTEN.test(path) || !SOURCE.test(path) || this.has(path) || !statOf(file)?.isFile()) return;
    this.warnings.push({ file, cause: "The build does not use this file. Move it into sheet/." });
  }
}

/** The warnings about a finished build's files. Throws if one was surely meant to be used. */
export function findStrays(overlay: Overlay): string[] {
  const { errors, warnings } = new Survey(overlay);
  if (errors.length > 0) throw new BuildError(errors);
  return warnings.map(describeFault);
}

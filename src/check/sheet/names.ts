// Which attribute names a sheet knows, as far as reading it can tell.
import type { Field, Markup, Scope } from "../../roll20/markup/index.ts";
import { splitRowName } from "../../roll20/names.ts";
import { Hints } from "../common/hints.ts";
import { lazily } from "../common/lazily.ts";

/** An attribute of the character, or a field of every row of a section. Names are in lower case. */
export interface Place {
  section: string | undefined;
  name: string;
}

export const placeName = ({ section, name }: Place): string =>
  section === undefined ? name : `repeating_${section}:${name}`;

/** Whether a name carries on a numbered run beyond its last member, as a loop that counts too far does. */
export function isPastTheEnd(name: string, exists: (name: string) => boolean): boolean {
  const [, stem, number] = /^(.*\D)(\d+)$/s.exec(name) ?? [];
  const nth = (offset: number) => `${stem}${Number(number) + offset}`;
  return stem !== undefined && !exists(nth(1)) && [-1, -2, -3].some((offset) => exists(nth(offset)));
}

const builtIn = ["character_name", "character_id", "character_avatar", "character_token"];
// As in `{ total: 1 }`, `{ total }`, `{ "total": 1 }`, `out.total = 1` and `out["total"] = 1`.
const storedAsKey =
  /\b(?=\w)(?<=[{,]\s*)\w+(?=\s*[,}:])|(?<=["'`])[\w-]+(?=["'`]\s*(?::|\]\s*[:=](?!=)))|(?<=\.)\w+(?=\s*=(?!=))/g;
// Only the last two, and a key in the very call of setAttrs.
const assigned = /(?<=["'`])[\w-]+(?=["'`]\s*\]\s*[:=](?!=))|(?<=\.)\w+(?=\s*=(?!=))/g;
const setInPlace = /(?:setattrs\(|\b(?:update|attr|set|out)\w*\s*=)\s*\{(?:\$\{[^{}]*\}|[^{}])*/g;
// The fixed end of a name that the worker builds, as in `out[stat + "_mod"] = 1`.
const builtAsKey = /(?:\}|\+\s*["'`])([\w-]{2,})["'`]\s*\]\s*[:=](?!=)/g;

export class Names {
  /** The top level, and then each section. */
  readonly scopes: Scope[];
  /** All the worker's scripts, in lower case. */
  readonly code = lazily(() => this.#markup.scripts.map(({ source }) => source.toLowerCase()).join("\n"));
  readonly hints = lazily(() => new Hints(this.#anywhere()));
  readonly #markup: Markup;
  readonly #places = new Map<string, Place>();
  readonly #anywhere = lazily(() => new Set(this.scopes.flatMap(({ fields }) => [...fields.keys()])));
  readonly #keys = lazily(() => new Set(this.code().match(storedAsKey)));
  readonly #assigned = lazily(() => {
    const inCalls = this.code().match(setInPlace)?.join("},") ?? "";
    return new Set([...(this.code().match(assigned) ?? []), ...(`${inCalls}}`.match(storedAsKey) ?? [])]);
  });
  readonly #endings = lazily(() => [...new Set(Array.from(this.code().matchAll(builtAsKey), ([, end = ""]) => end))]);
  readonly #onMancerPages = lazily(() => {
    const pages = this.#markup.mancerPages.map(({ source }) => source.toLowerCase()).join();
    return new Set(pages.match(/(?:attr|act)_[^"'\s>]+/g));
  });

  constructor(markup: Markup) {
    this.#markup = markup;
    this.scopes = [markup.top, ...markup.sections.values()];
  }

  field({ section, name }: Place): Field | undefined {
    return (section === undefined ? this.#markup.top : this.#markup.sections.get(section))?.fields.get(name);
  }

  /** A worker may spell a row's field in full, or without the id. */
  placeOf(written: string): Place {
    if (!this.#places.has(written)) this.#places.set(written, this.#locate(written.toLowerCase()));
    return this.#places.get(written) as Place;
  }

  #locate(name: string): Place {
    const { section, id = "", field = "" } = splitRowName(name) ?? {};
    if (section === undefined) return { section, name };
    const short = name.slice(`repeating_${section}_`.length);
    const hasId = id.startsWith("-") || (!this.field({ section, name: short }) && this.field({ section, name: field }));
    return { section, name: hasId ? field : short };
  }

  /** The field that `@{name}` means in a section, or at the top level. */
  referredTo(name: string, section: string | undefined): Field | undefined {
    const key = name.toLowerCase().replace(/\|max$/, "_max");
    return this.field({ section, name: key }) ?? this.field({ section: undefined, name: key });
  }

  /** Whether a field has this name, or its other slot, in one of these scopes; or with none given, anywhere. */
  declares(name: string, scopes?: Scope[]): boolean {
    const isThere = (slot: string) => scopes?.some(({ fields }) => fields.has(slot)) ?? this.#anywhere().has(slot);
    const slots = [name, `${name}_max`, name.replace(/_max$/, "")];
    return builtIn.includes(name) || slots.some(isThere) || this.isOnMancerPage(`attr_${name}`);
  }

  isOnMancerPage(fullName: string): boolean {
    return this.#onMancerPages().has(fullName);
  }

  /** Whether the worker seems to store a name, in which case no field need declare it. */
  seemsStored(place: Place): boolean {
    return this.#isAmong(this.#keys(), place);
  }

  /** The same, on surer signs: a key of just any object may be a table's, and no attribute's name. */
  isAssigned(place: Place): boolean {
    return this.#isAmong(this.#assigned(), place);
  }

  #isAmong(keys: Set<string>, { section, name }: Place): boolean {
    const short = section === undefined ? `_${name}` : `repeating_${section}_${name}`;
    const isStem = (stem: string) =>
      this.#anywhere().has(stem) || (stem.match(/[a-z]+/g) ?? []).every((word) => this.code().includes(word));
    return (
      keys.has(name) ||
      keys.has(short) ||
      this.#endings().some((ending) => short.endsWith(ending) && isStem(name.slice(0, -ending.length)))
    );
  }

  /** Whether the worker's text has this word in it. */
  inCode(word: string): boolean {
    const [code, sought] = [this.code(), word.toLowerCase()];
    for (let at = sought ? code.indexOf(sought) : -1; at >= 0; at = code.indexOf(sought, at + 1)) {
      if (!/\w/.test(code.charAt(at - 1) + code.charAt(at + sought.length))) return true;
    }
    return false;
  }
}

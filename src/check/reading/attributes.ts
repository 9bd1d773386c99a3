import type { Control, Scope } from "../../harness/markup/index.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { quoted, suggestion } from "../text.ts";
import { slipIn } from "./events.ts";

const rule = "unknown-attribute";
const builtIn = ["character_name", "character_id", "character_avatar", "character_token"];
// As in `{ total: 1 }`, `{ total }`, `{ "total": 1 }`, `out.total = 1` and `out["total"] = 1`.
const storedAsKey =
  /\b(?=\w)(?<=[{,]\s*)\w+(?=\s*[,}:])|(?<=["'`])[\w-]+(?=["'`]\s*(?::|\]\s*[:=](?!=)))|(?<=\.)\w+(?=\s*=(?!=))/g;
// The fixed end of a name that the worker builds, as in `out[stat + "_mod"] = 1`.
const builtAsKey = /(?:\}|\+\s*["'`])([\w-]{2,})["'`]\s*\]\s*[:=](?!=)/g;

type Holder = Pick<Control, "section" | "line"> & Partial<Pick<Control, "value" | "options">>;

/** Whether the worker seems to store a name, in which case no field need declare it. */
function workerStores({ markup }: Subject): (name: string) => boolean {
  let known: { keys: Set<string>; endings: string[] } | undefined;
  const scan = () => {
    const code = markup.scripts.map(({ source }) => source.toLowerCase()).join("\n");
    const keys = new Set(code.match(storedAsKey));
    return { keys, endings: [...new Set(Array.from(code.matchAll(builtAsKey), ([, ending = ""]) => ending))] };
  };
  return (name) => {
    known ??= scan();
    return known.keys.has(name) || known.endings.some((ending) => `_${name}`.endsWith(ending));
  };
}

export function* attributeFaults(subject: Subject): Generator<Fault> {
  const { markup, worker } = subject;
  const isStored = workerStores(subject);
  const everywhere = [markup.top, ...markup.sections.values()];
  const mancer = markup.mancerPages.map(({ source }) => source.toLowerCase()).join();
  const verdicts = new Map<string, string | undefined>();

  /** The complaint about a name that none of these scopes declares. */
  function complaint(written: string, scopes: Scope[], section = ""): string | undefined {
    const name = written.toLowerCase();
    const slots = [name, `${name}_max`, name.replace(/_max$/, "")];
    if (builtIn.includes(name) || scopes.some(({ fields }) => slots.some((slot) => fields.has(slot)))) return undefined;
    if (isStored(name) || isStored(`repeating_${section}_${name}`) || mancer.includes(`attr_${name}`)) return undefined;
    const key = `${section} ${written}`;
    if (!verdicts.has(key))
      verdicts.set(
        key,
        suggestion(
          name,
          scopes.flatMap(({ fields }) => [...fields.keys()]),
        ),
      );
    return `Mend the name, or add a field ${quoted(`attr_${written}`)}.${verdicts.get(key)}`;
  }

  function listenerComplaint(event: string): string | undefined {
    const [, section, field, plain] =
      /^(?:change|remove):(?:(?:repeating_|_reporder:(?!repeating_))([^:]+)(?::(.+))?|([^_].*))$/.exec(event) ?? [];
    // A row's field also raises its bare name.
    if (!section) return plain && complaint(plain, everywhere);
    const scope = markup.sections.get(section);
    if (scope) return field && complaint(field, [scope], section);
    return `Mend the name, or add the section.${suggestion(section, markup.sections.keys())}`;
  }

  for (const { event, line } of worker.listeners) {
    const advice = listenerComplaint(event);
    if (!advice || slipIn(event, subject)) continue;
    yield {
      rule,
      line,
      message: `The listener ${quoted(event)} names nothing that the sheet declares, so no edit sets it off. ${advice}`,
    };
  }

  for (const { section, line, value = "", options = [] } of [...markup.buttons, ...markup.controls] as Holder[]) {
    const row = markup.sections.get(section ?? "");
    for (const [written, name = ""] of [value, ...options]
      .join("\n")
      .matchAll(/@\{(?!repeating_)([^|{}]+)(?:\|max)?\}/gi)) {
      // A top-level formula may be used from inside any row.
      const advice = complaint(name, row ? [row, markup.top] : everywhere, section);
      if (!advice || value.includes("&{noerror}")) continue;
      yield {
        rule,
        line,
        message: `${quoted(written)} names no attribute of the sheet, so the roll or formula fails. ${advice}`,
      };
    }
  }
}

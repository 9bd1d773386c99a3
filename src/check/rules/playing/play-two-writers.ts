import { quoted } from "../../common/text.ts";
import { namesIn } from "../../playing/run.ts";
import { forgettingCalls } from "../../playing/symptom.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

/** The build lists what the engine derives on the first line of the engine's own block, when old blocks stand beside it. */
const derivedList = /^\s*\/\* derives: ([^*]*)\*\//;

export default rule("play-two-writers", "warning", "Old code that writes a field which the engine derives", {
  *watch({ step, calls, placeOf }, { subject: { markup, names } }) {
    const engine = markup.scripts.at(-1);
    const derived = derivedList.exec(engine?.source ?? "")?.[1]?.split(" ");
    for (const call of derived ? calls.filter(({ name }) => name === "setAttrs") : []) {
      const at = placeOf(call);
      if (!engine || !at?.line || at.line >= engine.line) continue;
      for (const place of namesIn(call).map((name) => names.placeOf(name))) {
        const name = placeName(place);
        if (!derived?.includes(name)) continue;
        const message = `Old code writes ${quoted(name)}, which the engine derives, so each overwrites the other. Delete the old write.`;
        // A test cannot see whose call it is, so it counts them.
        const written = calls.flatMap((one) => (one.name === "setAttrs" ? namesIn(one) : []));
        const isIt = new RegExp(`(^|_)${place.name.replace(/\W/g, ".")}$`, "i");
        const all = 'sheet.calls.flatMap(({ name, args }) => (name === "setAttrs" ? Object.keys(args[0]) : []))';
        const assertion = `assert.ok(${all}.filter((name) => ${isIt}.test(name)).length < ${written.filter((one) => isIt.test(one)).length});`;
        yield {
          id: `${name} ${at.line}`,
          kind: name,
          at,
          message,
          title: `only the engine writes ${name}`,
          assertion,
          ...(step && { aside: forgettingCalls }),
        };
      }
    }
  },
});

import { quoted } from "../../common/text.ts";
import { namesIn } from "../../playing/run.ts";
import { forgettingCalls } from "../../playing/symptom.ts";
import { clickEvent } from "../../sheet/events.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

/** Beside old blocks, the first line of the engine's lists what it derives, and what it keeps for itself. */
const ownedLists = /^\s*\/\* derives: ([^*;]*)(?:; keeps: ([^*]*))?\*\//;

export default rule("play-two-writers", "warning", "Old code that does what the engine now does", {
  *watch({ step, calls, placeOf }, { subject: { markup, names, worker } }) {
    const engine = markup.scripts.at(-1);
    const [, derived, kept] = ownedLists.exec(engine?.source ?? "")?.map((list) => list?.split(" ")) ?? [];
    if (!engine || !derived) return;
    const click = step?.verb === "click" && clickEvent({ name: step.name, section: step.row?.section });
    const isDeclared = worker.listeners.some(({ event, line = 0 }) => event === click && line >= engine.line);
    const ownHandlers = worker.listeners.filter(({ event }) => isDeclared && event === click).map(({ line }) => line);
    const acts = calls.filter(({ name }) => name === "setAttrs" || name === "startRoll");
    // A test cannot see whose call it is, so it counts the writes and rolls that match.
    const done = acts.flatMap((call) => (call.name === "setAttrs" ? namesIn(call) : call.name));
    const all =
      'sheet.calls.flatMap(({ name, args }) => (name === "setAttrs" ? Object.keys(args[0]) : name === "startRoll" ? name : []))';
    const fewer = (pattern: RegExp) =>
      `assert.ok(${all}.filter((name) => ${pattern}.test(name)).length < ${done.filter((one) => pattern.test(one)).length});`;
    for (const call of acts) {
      const at = placeOf(call);
      if (!at?.line || at.line >= engine.line) continue;
      const test = { at, title: "only the engine acts", ...(step && { aside: forgettingCalls }) };
      const twice = `Old code handles ${quoted(`${click}`)}, as the engine does, so one click acts twice. Delete the old handler.`;
      if (ownHandlers.includes(at.line)) yield { ...test, id: `${click}`, message: twice, assertion: fewer(/./) };
      for (const name of namesIn(call).map((written) => placeName(names.placeOf(written)))) {
        const isKept = kept?.includes(name);
        const message = isKept
          ? `Old code writes ${quoted(name)}, which the engine keeps for itself, so each overwrites the other. Rename the engine's: defineSheet((s) => ..., { names: { ${quoted(name.replace(/.*:/, ""))}: "..." } }).`
          : `Old code writes ${quoted(name)}, which the engine derives, so each overwrites the other. Delete the old write.`;
        const assertion = fewer(new RegExp(`(^|_)${name.replace(/.*:/, "").replace(/\W/g, ".")}$`, "i"));
        if (isKept || derived.includes(name))
          yield { ...test, id: `${name} ${at.line}`, kind: name, message, assertion };
      }
    }
  },
});

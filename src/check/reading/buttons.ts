import { attributeOf, type Button, lineOf } from "../../harness/markup/index.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { quoted, suggestion } from "../text.ts";
import { isMancerRow, slipIn } from "./events.ts";
import { loadErrors } from "./worker.ts";

const clickEvent = ({ name, section }: Button) =>
  `clicked:${section ? `repeating_${section}:` : ""}${name.toLowerCase()}`;

/** Whether `$20` may be listening to an element with these attributes. */
function isWatched({ worker }: Subject, attributes: (string | undefined)[]): boolean {
  const words = attributes.flatMap((value) => value?.split(/\s+/) ?? []).filter(Boolean);
  return worker.selectors.some(
    (selector) => /^button\b/.test(selector) || words.some((word) => selector.includes(word)),
  );
}

function* unheardButtons(subject: Subject, actions: Button[]): Generator<Fault> {
  const heard = new Set(subject.worker.listeners.map(({ event }) => event));
  for (const button of actions) {
    const { class: classes, id, name } = button.attributes;
    const event = clickEvent(button);
    if (heard.has(event) || isWatched(subject, [classes, id, name])) continue;
    const message = `Nothing listens to the button ${quoted(`act_${button.name}`)}, so a click does nothing. Add on(${quoted(event)}, ...).`;
    yield { rule: "dead-action", line: button.line, message };
  }
  for (const element of subject.elements) {
    if (element.tagName !== "button" || attributeOf(element, "type") !== "action") continue;
    const [name = "", classes, id] = ["name", "class", "id"].map((key) => attributeOf(element, key));
    if (/^act_/i.test(name) || isWatched(subject, [name, classes, id])) continue;
    const message = `The action button ${quoted(name)} raises no event, so a click does nothing. Start its name with "act_".`;
    yield { rule: "dead-action", line: lineOf(element), message };
  }
}

function* listenersWithoutButtons(subject: Subject, actions: Button[]): Generator<Fault> {
  const events = new Set(actions.map(clickEvent));
  const mancer = subject.markup.mancerPages.map(({ source }) => source.toLowerCase()).join();
  for (const { event, line } of subject.worker.listeners) {
    if (!event.startsWith("clicked:") || events.has(event) || slipIn(event, subject)) continue;
    const name = `act_${event.slice(event.lastIndexOf(":") + 1)}`;
    if (mancer.includes(name) || isMancerRow(event.slice("clicked:".length), subject.markup)) continue;
    const message = `No button raises ${quoted(event)}, so its listener never runs. Add a button ${quoted(name)} in the right place, or remove the listener.`;
    yield { rule: "dead-action", line, message: message + suggestion(event, events) };
  }
}

function* sharedRollNames(buttons: Button[]): Generator<Fault> {
  const firsts = new Map<string, Button>();
  const rollOf = ({ value }: Button) => value.replace(/\s+/g, " ").trim();
  for (const button of buttons.filter(({ type, name }) => type === "roll" && name)) {
    const key = `${button.section} ${button.name.toLowerCase()}`;
    const first = firsts.get(key) ?? button;
    firsts.set(key, first);
    if (rollOf(first) === rollOf(button)) continue;
    const message = `Different rolls share the name ${quoted(first.attributes.name ?? "")}, so the macro bar and %{...} roll only the last. Give each a name of its own.`;
    yield { rule: "roll-name", line: button.line, message };
  }
}

export function* buttonFaults(subject: Subject): Generator<Fault> {
  const actions = subject.markup.buttons.filter(({ type }) => type === "action");
  for (const { name, line } of actions.filter(({ section, name }) => section && name.includes("_"))) {
    const message = `The row button ${quoted(`act_${name}`)} has an underscore in its name, so a click does nothing. Call it ${quoted(`act_${name.replaceAll("_", "-")}`)}.`;
    yield { rule: "row-action-name", line, message };
  }
  // After a failed load, most listeners are missing for that one reason.
  if (loadErrors(subject).length === 0) yield* unheardButtons(subject, actions);
  yield* listenersWithoutButtons(subject, actions);
  yield* sharedRollNames(subject.markup.buttons);
}

import { attributeOf, type Button } from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { Hints } from "../../common/hints.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { clickEvent, isMancerRow, slipIn } from "../../sheet/events.ts";
import { isPastTheEnd } from "../../sheet/names.ts";
import type { Subject } from "../../sheet/subject.ts";
import { classesOf } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

const longestWrittenList = 20;

/** Whether `$20` may be listening to an element with these attributes. */
function isWatched({ worker }: Subject, attributes: (string | undefined)[]): boolean {
  const words = attributes.flatMap((value) => value?.split(/\s+/) ?? []).filter(Boolean);
  return worker.selectors.some(
    (selector) => /^button\b/.test(selector) || words.some((word) => selector.includes(word)),
  );
}

/** Whether a roll or a card calls a button by this name, as `%{Who|name}` or `[Label](~Who|name)`. */
function calledByText({ html }: Subject): (name: string) => boolean {
  const calls = html.toLowerCase().match(/(?:%\{|\(~)(?:[@$]\{[^{}]*\}|[^{}()\n]){1,200}/g) ?? [];
  const names = new Set(calls.flatMap((call) => call.match(/[\w-]+(?=\|\||$)/)?.[0] ?? []));
  const ofRows = [...names].filter((name) => name.startsWith("_") || name.startsWith("repeating_"));
  return (name) => names.has(name) || ofRows.some((full) => full.endsWith(`_${name}`));
}

function* unheardButtons(subject: Subject, actions: Button[], isCalled: (name: string) => boolean): Generator<Fault> {
  const heard = new Set(subject.worker.listeners.map(({ event }) => event));
  const hidden = subject.hidden();
  const stem = ({ name }: Button) =>
    name
      .toLowerCase()
      .replace(/[-_]action$/, "")
      .replaceAll("_", "-");
  const served = new Set(actions.filter((twin) => hidden.has(twin) && heard.has(clickEvent(twin))).map(stem));
  for (const button of actions) {
    const { class: classes, id, name } = button.attributes;
    const event = clickEvent(button);
    if (heard.has(event) || "disabled" in button.attributes || hidden.has(button) || served.has(stem(button))) continue;
    if (isCalled(button.name.toLowerCase()) || isWatched(subject, [classes, id, name])) continue;
    const message = `Nothing listens to the button ${quoted(`act_${button.name}`)}, so a click does nothing. Add on(${quoted(event)}, ...).`;
    yield { at: button, cause: /^[a-z]*/i.exec(button.name)?.[0], message };
  }
}

function* misnamedButtons(subject: Subject): Generator<Fault> {
  for (const element of subject.elements.filter(({ tagName }) => tagName === "button")) {
    const [type, name = "", classes, id] = ["type", "name", "class", "id"].map((key) => attributeOf(element, key));
    const [isAction, isNamed] = [type?.toLowerCase() === "action", /^act_/i.test(name)];
    if (isAction === isNamed || type === "roll" || isWatched(subject, [name, classes, id])) continue;
    // A button with no name that is styled as the working ones are is a picture of one, as in a legend.
    if (
      name === "" &&
      subject.markup.buttons.some(({ attributes }) =>
        classesOf(element).some((own) => attributes.class?.split(" ").includes(own)),
      )
    )
      continue;
    const fix = isAction ? 'Start its name with "act_"' : 'Give it type="action"';
    const message = `The action button ${quoted(name)} raises no event, so a click does nothing. ${fix}.`;
    yield { at: spotOf(element), cause: fix, message };
  }
}

function* listenersWithoutButtons(
  subject: Subject,
  actions: Button[],
  isCalled: (name: string) => boolean,
): Generator<Fault> {
  const { markup, names, worker, elements } = subject;
  const events = new Set(actions.map(clickEvent));
  const hints = new Hints(events);
  const misnamed = new Set(
    elements.filter(({ tagName }) => tagName === "button").map((button) => attributeOf(button, "name")?.toLowerCase()),
  );
  const served = new Set(worker.listeners.filter(({ event }) => events.has(event)).map(({ line }) => line));
  const calls = groupBy(worker.listeners, ({ line, column }) => `${line}:${column}`);
  for (const listener of worker.listeners) {
    const { event, line, column } = listener;
    if (!event.startsWith("clicked:") || events.has(event) || slipIn(event, subject)) continue;
    const name = event.slice(event.lastIndexOf(":") + 1);
    if (names.isOnMancerPage(`act_${name}`) || isMancerRow(event.slice("clicked:".length), markup)) continue;
    const isGenerated =
      (calls.get(`${line}:${column}`)?.length ?? 0) > longestWrittenList || !names.code().includes(event);
    if (isPastTheEnd(event, (other) => events.has(other))) continue;
    // A loop may well register more listeners than there are buttons, and a misnamed button is a finding of its own.
    if ((served.has(line) && isGenerated) || isCalled(name) || misnamed.has(`attr_${name}`)) continue;
    const message = `No button raises ${quoted(event)}, so its listener never runs. Add a button ${quoted(`act_${name}`)} in the right place, or remove the listener.`;
    yield { at: listener, cause: "no button", message: message + hints.advice(event) };
  }
}

export default rule("dead-action", "warning", "An action button with no listener, or a listener with no button", {
  *read(subject) {
    const actions = subject.markup.buttons.filter(({ type }) => type === "action");
    const isCalled = calledByText(subject);
    // After a failed load, most listeners are missing for that one reason. So they are in a section with a bad name.
    if (subject.worker.failures.length === 0) {
      yield* unheardButtons(
        subject,
        actions.filter(({ section }) => !section?.includes("_")),
        isCalled,
      );
      yield* misnamedButtons(subject);
    }
    yield* listenersWithoutButtons(subject, actions, isCalled);
  },
  readsCss: true,
});

import { spotFinder } from "../../../roll20/position.ts";
import type { Spot } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import { slipIn } from "../../sheet/events.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

/** Each search reads all the scripts. */
const mostSearches = 200;

/** Where an event's name is written, if a long list or a helper puts it away from the `on` call. */
function writtenAt({ markup }: Subject, event: string, call: Spot): Spot {
  const escaped = event.trim().replace(/[^\w\s]/g, "\\$&");
  const written = new RegExp(`(?<=[\\s"'\`])${escaped}(?=[\\s"'\`\\\\])`, "gi");
  const spots = markup.scripts.flatMap((script) => {
    const spotAt = spotFinder(script.source, script);
    return Array.from(script.source.matchAll(written), ({ index }) => spotAt(index));
  });
  const isNear = ({ line }: { line: number }) => call.line !== undefined && line >= call.line && line < call.line + 40;
  return spots.find(isNear) ?? (spots.length === 1 ? spots[0] : undefined) ?? call;
}

export default rule("event-name", "error", "A misspelt or malformed event", {
  *read(subject) {
    const { listeners } = subject.worker;
    const heard = new Set(listeners.map(({ event, line }) => `${line} ${event}`));
    let searches = 0;
    for (const listener of listeners) {
      const { event, line } = listener;
      const slip = event.trim() ? slipIn(event, subject) : undefined;
      if (!slip) continue;
      const meant = slip.meant.filter((name) => /\w/.test(name.replace(/^\w+:/, "")));
      // Nothing is lost if the same call also lists what was meant, or the whole of its section.
      const isHeard = (name: string) =>
        [name, name.replace(/^(change:repeating_[^:]+):.*/, "$1")].some((other) => heard.has(`${line} ${other}`));
      const harmless = meant.every(isHeard);
      const advice = harmless
        ? "Nothing is lost by that here, so remove it"
        : `What it should bring up to date is left as it was. Write ${quoted(meant.join(" "))}`;
      const message = `The listener ${quoted(event)} never fires: ${slip.why}. ${advice}.`;
      yield {
        at: searches++ < mostSearches ? writtenAt(subject, event, listener) : listener,
        cause: slip.why,
        message,
        harmless,
      };
    }
  },
});

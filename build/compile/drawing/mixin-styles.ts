// The rules that some mixins cannot work without. They follow a sheet's own, since that may be plain CSS.
import { readFileSync } from "node:fs";
import { inPackage } from "../../project/package.ts";

const rulesIn = (file: string): string =>
  readFileSync(inPackage(`build/base/${file}`), "utf8").replace(/\/\*[\s\S]*?\*\/\s*/g, "");

/** Each segment is a triangle that stands on its tip at the clock's centre, turned to its place. */
function clockRules(segments: number): string {
  const clock = `.charsheet .ow-marks .ow-clock-${segments}`;
  const width = Math.round(100 * Math.min(40, Math.tan(Math.PI / Math.max(2, segments))));
  const turns = Array.from({ length: segments }, (_, index) => {
    const turn = (((index + 0.5) / segments) * 360).toFixed(1);
    return `${clock} > :nth-child(${index + 1}) { transform: translateX(-50%) rotate(${turn}deg) translateY(-1px); }\n`;
  });
  return `${clock} > * { width: ${width}%; }\n${turns.join("")}`;
}

/** Nothing, if the markup uses none of those mixins. */
export function mixinStyles(markup: string, movedIn: { legacy: boolean } | undefined): string {
  const clocks = new Set(markup.match(/(?<=\bow-clock-)\d+/g));
  const rules = [
    /\bow-(marks|radios|page-switch)\b/.test(markup) ? rulesIn("mixins/marks.css") : "",
    ...[...clocks].map((segments) => clockRules(Number(segments))),
    // Any other sheet has these from the plain look.
    movedIn && /\bow-(step|problem|age-state)\b/.test(markup) ? rulesIn("orbwright/states.css") : "",
  ].join("");
  if (movedIn?.legacy) return rules.replaceAll(".ow-", ".sheet-ow-");
  // Where the rules of the plain look hang from the id, these must too.
  return markup.includes(' id="orbwright"') ? rules.replaceAll(".charsheet", "#orbwright") : rules;
}

import { classesIn } from "../../../roll20/css/index.ts";
import { quoted } from "../../common/text.ts";
import { classesOf } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

/** Classes of Roll20's own elements, and those that the legacy sanitizer leaves alone. */
const neverPrefixed =
  /^(?:sheet-|attr_|roll_|act_|repeating_|rep(?:item|container|control)|ui-|compendium-|(?:charsheet|itemcontrol|editmode|btn|pictos|inlinerollresult|dropping|active-drop-target|tab-pane|tab-content)$)/;
/** Roll20 styles these itself, under the prefixed name. */
const roll20Layout = /^sheet-(?:darkmode|row|col|[23]colrow)$/;

export default rule("css-class", "warning", "A selector that misses its class by the sheet- prefix", {
  /** The legacy sanitizer puts "sheet-" before the HTML's classes but not the CSS's, and the modern one before neither. */
  *read({ elements, stylesheet, legacy, markup, names }) {
    const written = new Set(elements.flatMap(classesOf));
    const selectors = new Set(stylesheet.rules.flatMap((rule) => rule.selectors));
    const elsewhere = [...markup.mancerPages, ...markup.templates].map(({ source }) => source).join();
    const meant = (name: string): string | undefined => {
      if (legacy)
        return !neverPrefixed.test(name) && (written.has(name) || written.has(`sheet-${name}`))
          ? `sheet-${name}`
          : undefined;
      const bare = name.replace(/^sheet-/, "");
      const isMissed = !written.has(name) && written.has(bare) && !roll20Layout.test(name);
      return isMissed && !names.inCode(name) && !elsewhere.includes(name) ? bare : undefined;
    };
    for (const rule of stylesheet.rules) {
      for (const selector of rule.selectors.filter((text) => !text.includes("rolltemplate"))) {
        const wrong = classesIn(selector).find(meant);
        // A sheet that is meant for both sanitizers spells each selector both ways.
        if (!wrong || selectors.has(selector.replace(/(?<=\.)-?[a-z_][\w-]*/gi, (name) => meant(name) ?? name)))
          continue;
        const why = legacy
          ? 'the legacy sanitizer puts "sheet-" before each class of the HTML'
          : 'only the legacy sanitizer adds "sheet-" to the HTML';
        const message = `${quoted(`.${wrong}`)} matches nothing, because ${why}, so this style is lost. Write ${quoted(`.${meant(wrong)}`)}.`;
        yield { file: "css", at: stylesheet.spotAt(rule.offset), cause: "prefix", message };
      }
    }
  },
  readsCss: true,
});

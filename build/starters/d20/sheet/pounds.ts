// Reads a weight as a compendium prints it: "2 lb.", "1/2 lb.", "1½", "1,000 lb." or "0,5".
const WEIGHT = /^([\d.,]*?) *(?:(\d+) ?[/⁄] ?([1-9]\d*))? *(?:$|(?:lbs?|pounds?)\b)/i;
const WITH_THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

/** Nothing, for text that is no weight in pounds. */
export function poundsIn(text: string): number | undefined {
  // Normalizing spells ½ as 1⁄2.
  const plain = text.replace(/[¼-¾⅐-⅞]/, " $&").normalize("NFKC");
  const [found, digits = "", above = "0", below = "1"] = WEIGHT.exec(plain.trim()) ?? [];
  const whole = Number(WITH_THOUSANDS.test(digits) ? digits.replaceAll(",", "") : digits.replace(",", "."));
  const pounds = Math.round((whole + Number(above) / Number(below)) * 1000) / 1000;
  return found === undefined || Number.isNaN(pounds) ? undefined : pounds;
}

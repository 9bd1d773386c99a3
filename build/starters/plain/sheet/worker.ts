// A sheet worker that calls Roll20 itself. The build bundles it, with whatever it imports, into one script block.
import { bonusFor, toNumber } from "./rules.ts";

on("sheet:opened change:strength", () => {
  getAttrs(["strength", "bonus"], (values) => {
    const bonus = bonusFor(toNumber(values.strength));
    if (bonus !== toNumber(values.bonus)) setAttrs({ bonus }, { silent: true });
  });
});

on("clicked:rest", () => {
  getAttrs(["hp_max"], (values) => setAttrs({ hp: toNumber(values.hp_max) }));
});

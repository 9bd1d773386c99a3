import { defineSheet, macro } from "orbwright/sheet";

export default defineSheet((s) => {
  const strength = s.whole("strength", { min: 1, max: 20, initial: 10 });
  const bonus = s.derived("bonus", { strength }, (v) => Math.floor(v.strength / 2) - 5);
  s.roll("check", macro`&{template:default} {{name=Strength}} {{Roll=[[1d20 + ${bonus}]]}}`);
});

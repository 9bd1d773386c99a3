import { rule } from "../rule.ts";

export default rule({
  id: "upgrade-section",
  severity: "error",
  summary: "A repeating section whose rows the new sheet does not show",
});

import { rule } from "../rule.ts";

export default rule({
  id: "upgrade-choice",
  severity: "error",
  summary: "A choice that the new sheet does not offer",
});

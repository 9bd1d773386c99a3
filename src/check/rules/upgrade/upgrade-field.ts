import { rule } from "../rule.ts";

export default rule({
  id: "upgrade-field",
  severity: "error",
  summary: "A field whose entry the new sheet does not show",
});

import { rule } from "../rule.ts";

export default rule({
  id: "upgrade-overwrite",
  severity: "error",
  summary: "An entry that the new sheet overwrites",
});

import { rule } from "../rule.ts";

export default rule({
  id: "upgrade-exception",
  severity: "error",
  summary: "A worker that fails as it opens an old character",
});

import { rule } from "../rule.ts";

export default rule({
  id: "upgrade-button",
  severity: "error",
  summary: "A button that macros call, and the new sheet lacks",
});

import { rule } from "../rule.ts";

export default rule("upgrade-field", "error", "A field whose entry the new sheet does not show");

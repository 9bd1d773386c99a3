import { rule } from "../rule.ts";

export default rule("upgrade-section", "error", "A repeating section whose rows the new sheet does not show");

import { rule } from "../rule.ts";

export default rule("upgrade-button", "error", "A button that macros call, and the new sheet lacks");

import { rule } from "../rule.ts";

export default rule("upgrade-choice", "error", "A choice that the new sheet does not offer");

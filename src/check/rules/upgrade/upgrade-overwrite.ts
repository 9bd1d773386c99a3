import { rule } from "../rule.ts";

export default rule("upgrade-overwrite", "error", "An entry that the new sheet overwrites");

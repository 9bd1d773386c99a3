import { rule } from "../rule.ts";

export default rule("upgrade-exception", "error", "A worker that fails as it opens an old character");

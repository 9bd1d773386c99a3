import { causeOf } from "../../common/text.ts";
import { rule } from "../rule.ts";

export default rule("upgrade-exception", "error", "A worker that fails as it opens an old character", {
  *since(_, { errors }) {
    for (const error of errors) {
      const message = `Opening a character from the old sheet fails with ${causeOf(error)}, so its update stops midway. Mend the code at this line.`;
      yield { at: error, message };
    }
  },
});

import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { gameSchema } from "../../build/game/schema.ts";

/** A GM's file lies over ours, so it may leave any key out, and remove one with null. */
function asOverlay({ required: _, properties, additionalProperties: rest, ...schema }) {
  const removable = ({ description, ...inner }) => ({ description, anyOf: [asOverlay(inner), { type: "null" }] });
  return {
    ...schema,
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, removable(inner)])),
    additionalProperties: rest && (rest.not ? false : removable(rest)),
  };
}

test("sheet/game.schema.json follows the schema that the build checks", async () => {
  const schema = {
    ...asOverlay(toJsonSchema(gameSchema, { ignoreActions: ["check"] })),
    title: "Orbwright's game.json",
    allowComments: true,
    allowTrailingCommas: true,
  };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../sheet/game.schema.json");
});

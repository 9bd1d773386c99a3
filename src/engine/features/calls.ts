// The calls that bring their own code. The build puts only those that a sheet makes into its script.
export { besideOldCode } from "./beside.ts";
export { cardAction } from "./cards.ts";
export { onDrop } from "./drops.ts";
export { formula } from "./formula.ts";
export { migration } from "./migrations.ts";
export { onChange, suggest } from "./reactions.ts";
export { section } from "./sections.ts";
export { workerRoll } from "./worker-rolls.ts";

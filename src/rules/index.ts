export type { Points } from "./game.ts";
export { Orb } from "./orb-class.ts";
export { addPoints, type OrbType, raiseRatio, readOrb } from "./orbs.ts";
export { recipes } from "./standard-book.ts";
export { levelOf, triangular } from "./triangular.ts";

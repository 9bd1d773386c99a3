export type { Points } from "./game.ts";
export { addPoints, type Orb, type OrbType, raiseRatio, readOrb } from "./orbs.ts";
export { levelOf, triangular } from "./triangular.ts";

/** An attribute holds whatever a player typed, or nothing. */
export const toNumber = (value: string | number | undefined): number => Number(value) || 0;

export const bonusFor = (score: number): number => Math.floor(score / 2) - 5;

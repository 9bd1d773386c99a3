// A generous limit: it catches a hang, and never measures speed.
export default { test: { include: ["*.spec.ts"], testTimeout: 90_000 } };

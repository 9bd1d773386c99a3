import { askOnce } from "./queries.ts";
import type { ChatHost } from "./types.ts";

class TargetNeeded extends Error {}

/**
 * Runs `expand` on a host that knows whom `target` means. With several characters the player is asked, once for each
 * prompt, and `expand` starts over. Resolves to null if the player cancels.
 */
export async function withTargets<Result>(host: ChatHost, expand: (host: ChatHost) => Result): Promise<Result | null> {
  const chosen = new Map<string, string>();
  const character: ChatHost["character"] = (name, written) => {
    if (written === undefined || host.everyone().length < 2) return host.character(name);
    const prompt = written.trim() || "Target";
    if (!chosen.has(prompt)) throw new TargetNeeded(prompt);
    return chosen.get(prompt);
  };
  for (;;) {
    try {
      return expand({ ...host, character });
    } catch (error) {
      if (!(error instanceof TargetNeeded)) throw error;
      const options = host.everyone().map(({ id, name }) => ({ label: name, value: id }));
      const answer = await askOnce({ prompt: error.message, initial: host.character("target") ?? "", options }, host);
      if (answer === null) return null;
      chosen.set(error.message, answer);
    }
  }
}

import { expect, onTestFinished, test, vi } from "vitest";
import { progressLine } from "../../../build/cli/progress.ts";

test.each([
  ["a terminal has one line rewritten, then cleared", true, "\r\x1b[K6 s\r\x1b[K12 s\r\x1b[K18 s\r\x1b[K"],
  ["a log gets a line now and then", false, "12 s\n"],
])("%s", (_, isTTY, expected) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const written = [];
  const line = progressLine({ isTTY, write: (text) => written.push(text) });
  for (const seconds of [0, 6, 12, 18]) {
    line.show(`${seconds} s`);
    vi.advanceTimersByTime(6000);
  }
  line.clear();
  expect(written.join("")).toBe(expected);
});

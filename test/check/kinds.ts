import assert from "node:assert/strict";
import { describe, expect, test } from "vitest";
import { checkSheet } from "../../src/check/index.ts";
import { openSheet } from "../../src/harness/index.ts";
import { verdicts } from "./sheets.ts";

/** Runs a finding's printed test against a sheet. */
export function runPrinted(source, sheet) {
  const { html, manifest } = typeof sheet === "string" ? { html: sheet } : sheet;
  const run = new Function("test", "assert", "openSheet", "html", "manifest", `return ${source}`);
  return run((_, body) => body(), assert, openSheet, html, manifest);
}

/** Each row is a verdict, a kind of fault, a sheet made from a piece, the faulty piece and its mended twin. */
export function testKinds(rows, { play }) {
  const optionsFor = (sheet) => ({ ...(typeof sheet === "string" ? { html: sheet } : sheet), play });
  describe.each(rows)("%s: %s", (verdict, _, sheetWith, faulty, mended) => {
    test("is found", async () => {
      const sheet = sheetWith(faulty);
      const findings = await checkSheet(optionsFor(sheet));
      expect(findings.map(({ rule, severity, line }) => `${rule} ${severity} ${line}`)).toEqual([verdict]);
      const printed = findings[0].test;
      expect(printed !== undefined).toBe(verdict.startsWith("play-"));
      if (!printed) return;
      await expect(runPrinted(printed, sheet)).rejects.toThrow(assert.AssertionError);
      await runPrinted(printed, sheetWith(mended));
    });

    test("is not found in its twin", async () => expect(await verdicts(optionsFor(sheetWith(mended)))).toEqual([]));
  });
}

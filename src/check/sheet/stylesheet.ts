import postcss, { CssSyntaxError, type Root, type Rule as StyleRule } from "postcss";
import { withoutComments } from "../../roll20/css/index.ts";
import { rememberLast } from "../../roll20/remember.ts";

export interface Stylesheet {
  root: Root;
  rules: StyleRule[];
  errors: CssSyntaxError[];
}

const mostSyntaxErrors = 10;

export const classesIn = (selector: string): string[] =>
  Array.from(selector.replace(/\[[^\]]*\]/g, "").matchAll(/\.(-?[a-z_][\w-]*)/gi), ([, name = ""]) => name);

/** Like a browser, it passes over a line that makes no sense and reads on. */
export const readStylesheet = rememberLast(1, (source): Stylesheet => {
  const lines = withoutComments(source).split("\n");
  const errors: CssSyntaxError[] = [];
  while (errors.length < mostSyntaxErrors) {
    try {
      const root = postcss.parse(lines.join("\n"), { map: { prev: false } });
      const rules: StyleRule[] = [];
      root.walkRules((rule) => void rules.push(rule));
      return { root, rules, errors };
    } catch (error) {
      if (!(error instanceof CssSyntaxError)) throw error;
      if (errors.at(-1)?.line === error.line) break;
      errors.push(error);
      const index = (error.line ?? 1) - 1;
      lines[index] = error.reason === "Unexpected }" ? "" : (lines[index] ?? "").replace(/[^{}]/g, "");
    }
  }
  return { root: postcss.root(), rules: [], errors };
});

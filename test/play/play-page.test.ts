import { parse } from "parse5";
import { expect, test } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { renderPlayPage } from "../../build/save/play-page.ts";
import { attributeOf, elementsIn, textOf } from "../../src/roll20/markup/index.ts";

const awkward = "</script><!-- <script> <!-- data --> $& $' \u2028";
const sheet = { name: awkward, html: awkward, css: awkward, translation: { [awkward]: awkward }, legacy: true };

test("any text reaches the page as data", () => {
  const scripts = [...elementsIn(parse(renderPlayPage(sheet)))].filter(({ tagName }) => tagName === "script");
  expect(scripts).toHaveLength(2);
  expect(JSON.parse(textOf(scripts[0]))).toMatchObject({ sheet, live: false });
});

test("the page is one file, the same every time, that says nothing of this machine", () => {
  const page = renderPlayPage(sheet);
  const addresses = [...elementsIn(parse(page))].flatMap(
    (element) => attributeOf(element, "src") ?? attributeOf(element, "href") ?? [],
  );
  expect(addresses).toEqual([expect.stringMatching(/^data:/)]);
  expect(page).toBe(renderPlayPage({ ...sheet }));
  expect(page).not.toContain(`${inPackage()}/`);
});

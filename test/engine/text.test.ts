import { expect, test } from "vitest";
import { keysIn, settled, someOf, word, wordOr } from "../../src/engine/declare/text.ts";

test("the keys of a text are those of every word in it", () => {
  const text = [word("a", { inner: [wordOr("b", "B"), "plain"] }), 3, word("c")];
  expect(keysIn(text)).toEqual(["a", "b", "c"]);
});

test("a word with a stand-in is the one or the other", () => {
  const either = wordOr("field-hp", "Hp");
  expect([settled(either, () => true), settled(either, () => false)]).toEqual([word("field-hp"), "Hp"]);
  expect(settled(word("lost"), () => false)).toEqual(word("lost"));
});

test("a long list is cut, and says by how much", () => {
  expect(someOf(["a", "b"], 2)).toEqual(["a", "b"]);
  expect(someOf(["a", "b", "c"], 2)).toEqual(word("and-more", { some: ["a", "b"], count: 1 }));
});

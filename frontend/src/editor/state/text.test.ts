import fc from "fast-check";
import { expect, test } from "vitest";

import { makeCodes } from "./codes";
import { placeInLanes } from "./lanes";
import { wrap } from "./rows";
import { find, occurrences } from "./search";
import { IndexedText } from "./text";

test("offsets count code points, also after joined emoji", () => {
  const source = "👩‍👩‍👧 paid  twice";
  const text = new IndexedText(source);
  expect(text.fromUnits(source.indexOf("paid"))).toBe(6);
  expect(text.quote([[6, 17]])).toBe("paid  twice");
  expect(text.snap([2, 3], true)).toEqual([0, 5]);
});

test("a selection snaps to whole words, unless it is to be exact", () => {
  const text = new IndexedText("the cafe\u0301 re-opened. 付款之后");
  expect(text.quote([text.snap([5, 7])])).toBe("cafe\u0301");
  expect(text.quote([text.snap([3, 15])])).toBe("cafe\u0301 re-opened");
  expect(text.quote([text.snap([5, 7], true)])).toBe("af");
  expect(text.quote([text.snap([21, 23])])).toBe("付款");
  expect(text.snap([3, 4])).toBeNull();
});

test("find takes what is typed as text, whatever the case, spacing and quotes", () => {
  const text = new IndexedText("😀 The Buyer’s\n  fee (a+b) is paid. Repaid, PAID.");
  const found = (places) => places.map((place) => text.slice(...place));
  expect(found(find(text, "buyer's fee (a+b)"))).toEqual(["Buyer’s\n  fee (a+b)"]);
  expect(found(occurrences(text, find(text, "paid")[0]))).toEqual(["paid", "PAID"]);
});

test("an excerpt is the sentence", () => {
  expect(new IndexedText("We paid. They shipped it. Done.", [0, 9, 26]).excerpt([[14, 21]])).toEqual({
    before: "They ",
    words: "shipped",
    after: " it.",
  });
});

test("rows fit the page, and hold every visible character once and in order", () => {
  const pieces = fc.array(fc.constantFrom("a", "word", " ", "     ", "\n", "😀", "\r", "\f", "x".repeat(30)));
  fc.assert(
    fc.property(pieces, (parts) => {
      const text = new IndexedText(parts.join(""));
      const rows = wrap(text, { width: 10, rowHeight: 5, widthOf: (piece) => [...piece].length });
      const shown = rows.map(({ start, end }) => text.slice(start, end));
      expect(shown.join("").replace(/\s/g, "")).toBe(text.source.replace(/\s/g, ""));
      for (const row of shown) expect([...row].length <= 10 && !row.includes("\n")).toBe(true);
    }),
    { seed: 1 },
  );
});

test("links share a lane only where they do not touch, and the rest are left out", () => {
  const stretch = (from, to) => ({ from, to, labelWidth: 30 });
  const wanted = [stretch(0, 100), stretch(0, 300), stretch(500, 500), stretch(60, 60), stretch(70, 70)];
  const { placed, leftOut } = placeInLanes(wanted, 800);
  expect([placed.map(({ lane }) => lane), leftOut]).toEqual([[0, 1, 0, 2], [wanted[4]]]);
});

test.each([0, 3, 4, 5, 9])("no code among %i starts another", (count) => {
  const codes = makeCodes([..."abc"], count);
  expect(new Set(codes).size).toBe(count);
  expect(codes.filter((code) => codes.some((other) => other !== code && other.startsWith(code)))).toEqual([]);
});

import fc from "fast-check";
import { expect, test } from "vitest";

import { placeLinks } from "./lanes";
import { lineStarts, segmentLines } from "./segments";
import { IndexedText } from "./text";

test("offsets count code points, also after joined emoji", () => {
  const source = "👩‍👩‍👧 paid  twice";
  const text = new IndexedText(source);
  expect(text.fromUnits(source.indexOf("paid"))).toBe(6);
  expect(text.quote([[6, 17]])).toBe("paid  twice");
});

test("a selection snaps to whole words, unless it is to be exact", () => {
  const text = new IndexedText("the cafe\u0301 re-opened.");
  expect(text.quote([text.snap([5, 7])])).toBe("cafe\u0301");
  expect(text.quote([text.snap([3, 15])])).toBe("cafe\u0301 re-opened");
  expect(text.quote([text.snap([5, 7], true)])).toBe("af");
  expect(text.snap([3, 4])).toBeNull();
});

test("segments keep the text whole, and each mark on exactly its characters", () => {
  const characters = fc.array(fc.constantFrom("a", " ", "\n", "😀", "\r"), { minLength: 12, maxLength: 12 });
  const ranges = fc.array(fc.tuple(fc.nat(8), fc.integer({ min: 1, max: 4 })), { maxLength: 5 });
  fc.assert(
    fc.property(characters, ranges, (parts, places) => {
      const text = new IndexedText(parts.join(""));
      const marks = places.map(([start, size], n) => ({
        id: `${n}`,
        kind: "event",
        fragments: [[start, start + size]],
      }));
      const segments = segmentLines(text, lineStarts(text), marks).flat();
      const joined = (some) => some.map((segment) => segment.text).join("");
      expect(joined(segments)).toBe(parts.join(""));
      for (const { id, fragments } of marks) {
        expect(joined(segments.filter(({ ids }) => ids.includes(id)))).toBe(text.quote(fragments));
      }
    }),
    { seed: 1 },
  );
});

test("links share a lane only where they do not touch, and the rest are left out", () => {
  const box = (left, top = 0) => ({ left, right: left + 20, top, bottom: top + 20 });
  const link = (id, source, target) => ({ id, source, target, arcWidth: 30, chipWidth: 60 });
  const links = [
    link("far", box(50), box(0, 90)),
    link("long", box(0), box(300)),
    link("short", box(0), box(100)),
    link("apart", box(500), box(0, 90)),
  ];
  expect(placeLinks(links, 800).map(({ id, shape, lane }) => [id, shape, lane])).toEqual([
    ["short", "arc", 0],
    ["long", "arc", 1],
    ["apart", "chip", 0],
  ]);
});

import { expect, test } from "vitest";

import { piecesOf, without } from "./cuts";

test("the pieces cover the text once, even where a left-out part touches either end", () => {
  const pieces = piecesOf(
    [
      [0, 3],
      [6, 8],
    ],
    8,
    10,
  );
  expect(pieces.map(({ range, fate }) => [...range, fate])).toEqual([
    [0, 3, "left-out"],
    [3, 6, "kept"],
    [6, 8, "left-out"],
    [8, 10, "beyond"],
  ]);
});

test("keeping a selection splits, trims or removes the parts that it touches", () => {
  expect(without([[0, 9]], [3, 5])).toEqual([
    [0, 3],
    [5, 9],
  ]);
  expect(
    without(
      [
        [0, 2],
        [4, 6],
        [8, 12],
        [20, 22],
      ],
      [3, 10],
    ),
  ).toEqual([
    [0, 2],
    [10, 12],
    [20, 22],
  ]);
});

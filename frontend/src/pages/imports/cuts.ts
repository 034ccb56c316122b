import type { Fragment } from "../../editor/state/text";

export interface Piece {
  range: Fragment;
  fate: "kept" | "left-out" | "beyond";
}

/** The whole text in order, with no empty piece. */
export function piecesOf(leftOut: readonly Fragment[], end: number, length: number): Piece[] {
  const edges = [0, ...leftOut.flat(), end];
  const within = edges
    .slice(1)
    .map((to, at): Piece => ({ range: [edges[at]!, to], fate: at % 2 ? "left-out" : "kept" }));
  return [...within, { range: [end, length], fate: "beyond" } satisfies Piece].filter(
    ({ range }) => range[0] < range[1],
  );
}

export const without = (ranges: readonly Fragment[], [from, to]: Fragment): Fragment[] =>
  ranges
    .flatMap(([start, end]): Fragment[] => [
      [start, Math.min(end, from)],
      [Math.max(start, to), end],
    ])
    .filter(([start, end]) => start < end);

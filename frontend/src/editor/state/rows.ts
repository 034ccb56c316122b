/** Breaks a text into rows from its words alone. Annotations play no part, so they can never move the text. */

import { bisector } from "d3-array";

import type { IndexedText } from "./text";

export interface Row {
  start: number;
  end: number;
  top: number;
}

export interface Page {
  width: number;
  rowHeight: number;
  widthOf: (piece: string) => number;
}

const PARAGRAPH_GAP = 12;
// Long runs are matched in parts, so that each is cheap to measure.
const PIECE = /\n|[^\S\n]+|\S{1,200}/gu;

export function wrap(text: IndexedText, { width, rowHeight, widthOf }: Page): Row[] {
  const rows: Row[] = [];
  let [start, used, lineBreaks] = [0, 0, 0];
  let open: Row | undefined;

  function add(unit: number, piece: string, size = widthOf(piece)) {
    if (used + size > width) [open, start, used] = [undefined, unit, 0];
    if (!open) {
      const top = rows.length ? rows.at(-1)!.top + rowHeight + (lineBreaks > 1 ? PARAGRAPH_GAP : 0) : 0;
      rows.push((open = { start, end: start, top }));
    }
    open.end = unit + piece.length;
    used += size;
    lineBreaks = 0;
  }

  for (const { 0: piece, index } of text.source.matchAll(PIECE)) {
    if (piece === "\n") [open, start, used, lineBreaks] = [undefined, index + 1, 0, lineBreaks + 1];
    else if (!piece.trim()) used += piece.length * widthOf(" ");
    else {
      const size = widthOf(piece);
      if (size <= width) add(index, piece, size);
      else for (const part of piece.matchAll(/[^]\p{M}*/gu)) add(index + part.index, part[0]);
    }
  }
  return rows.map(({ start, end, top }) => ({ start: text.fromUnits(start), end: text.fromUnits(end), top }));
}

const byStart = bisector((row: Row) => row.start);
const byTop = bisector((row: Row) => row.top);

export const rowOf = (rows: readonly Row[], offset: number) => Math.max(0, byStart.right(rows, offset) - 1);

export const rowAtHeight = (rows: readonly Row[], y: number) => Math.max(0, byTop.right(rows, y) - 1);

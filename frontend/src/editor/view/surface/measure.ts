/** Everything that asks the browser how wide words are, or where. */

import { useEffect, useState } from "react";

import type { Row } from "../../state/rows";
import type { Fragment, IndexedText } from "../../state/text";

const READING_FONT = '17px "Source Serif 4 Variable", Georgia, serif';
const LABEL_FONT = '600 10px "Inter Variable", system-ui, sans-serif';

export interface Box {
  left: number;
  right: number;
}

function ruler(font: string): (piece: string) => number {
  const context = document.createElement("canvas").getContext("2d")!;
  const known = new Map<string, number>();
  context.font = font;
  const measure = (piece: string) => known.get(piece) ?? known.set(piece, context.measureText(piece).width).get(piece)!;
  // Adding up plain letters is far quicker than shaping each word, and the margins absorb the kerning.
  const ascii = Array.from({ length: 128 }, (_, code) => (code < 32 ? 0 : measure(String.fromCharCode(code))));
  return (piece) => {
    let width = 0;
    for (let index = 0; index < piece.length; index++) {
      const code = piece.charCodeAt(index);
      if (code >= ascii.length) return measure(piece);
      width += ascii[code]!;
    }
    return width;
  };
}

/** So that the usual ones arrive while the document does. */
export const preloadFonts = () =>
  Promise.allSettled([READING_FONT, LABEL_FONT].map((font) => document.fonts.load(font, "a")));

export type Rulers = Record<"text" | "label", (piece: string) => number>;

/** Undefined until the fonts that this text needs are in, since other fonts would give other rows. */
export function useRulers(text: IndexedText): Rulers | undefined {
  const [rulers, setRulers] = useState<Rulers>();
  useEffect(() => {
    const letters = ["a", ...new Set(text.source.match(/\P{ASCII}/gu))].join("");
    void Promise.allSettled([document.fonts.load(READING_FONT, letters), document.fonts.load(LABEL_FONT, "a")]).then(
      () => setRulers({ text: ruler(READING_FONT), label: ruler(LABEL_FONT) }),
    );
  }, [text]);
  return rulers;
}

/** Asks the drawn row itself, so that right-to-left words and ligatures are placed truly. */
export function boxesIn(element: HTMLElement, text: IndexedText, row: Row): (fragment: Fragment) => Box[] {
  const known = new Map<string, Box[]>();
  const range = document.createRange();
  return (fragment) => {
    const [start, end] = [Math.max(fragment[0], row.start), Math.min(fragment[1], row.end)];
    if (start >= end) return [];
    const key = `${start} ${end}`;
    if (!known.has(key)) {
      const origin = element.getBoundingClientRect().left;
      range.setStart(element.firstChild!, text.toUnits(start) - text.toUnits(row.start));
      range.setEnd(element.firstChild!, text.toUnits(end) - text.toUnits(row.start));
      const boxes = Array.from(range.getClientRects(), (r) => ({ left: r.left - origin, right: r.right - origin }));
      known.set(key, boxes);
    }
    return known.get(key)!;
  };
}

export interface Point {
  /** The nearest character, and the nearer of its two edges. */
  offset: number;
  caret: number;
  isOnText: boolean;
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

export function pointIn(boxesOf: (fragment: Fragment) => Box[], text: IndexedText, row: Row, x: number): Point {
  let [nearest, point] = [Infinity, { offset: row.start, caret: row.start, isOnText: false }];
  for (let offset = row.start; offset < row.end && nearest > 0; offset++) {
    for (const { left, right } of boxesOf([offset, offset + 1])) {
      const distance = Math.max(left - x, x - right, 0);
      if (distance >= nearest) continue;
      const isPast = x > (left + right) / 2 !== RIGHT_TO_LEFT.test(text.slice(offset, offset + 1));
      [nearest, point] = [distance, { offset, caret: offset + Number(isPast), isOnText: distance < 3 }];
    }
  }
  return point;
}

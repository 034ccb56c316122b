/** Cuts a text into lines, and each line into runs that the same marks cover. */

import type { Fragment, IndexedText } from "./text";

export interface Mark {
  id: string;
  kind: string;
  fragments: Fragment[];
  state?: string;
}

export interface Segment {
  text: string;
  /** Shortest first, so that a span inside another can be seen and picked. */
  ids: string[];
  kind?: string;
  state?: string;
}

const size = (mark: Mark) => mark.fragments.reduce((total, [start, end]) => total + end - start, 0);

export function lineStarts(text: IndexedText): number[] {
  return [0, ...text.characters.flatMap((character, index) => (character === "\n" ? [index + 1] : []))];
}

/** Joined together, the segments are exactly the text. */
export function segmentLines(text: IndexedText, starts: readonly number[], marks: readonly Mark[]): Segment[][] {
  const opening = new Map<number, { mark: Mark; end: number }[]>();
  const cuts = new Set([...starts, text.characters.length]);
  for (const mark of marks) {
    for (const [start, end] of mark.fragments) {
      opening.set(start, [...(opening.get(start) ?? []), { mark, end }]);
      cuts.add(start).add(end);
    }
  }
  const edges = [...cuts].sort((a, b) => a - b);
  const lines: Segment[][] = [];
  let open: { mark: Mark; end: number }[] = [];
  edges.slice(0, -1).forEach((start, index) => {
    if (start === starts[lines.length]) lines.push([]);
    open = [...open.filter(({ end }) => end > start), ...(opening.get(start) ?? [])];
    const covering = open.map(({ mark }) => mark).sort((a, b) => size(a) - size(b));
    lines.at(-1)!.push({
      text: text.slice(start, edges[index + 1]!),
      ids: covering.map(({ id }) => id),
      kind: covering[0]?.kind,
      state: (covering.find(({ state }) => state === "selected") ?? covering.find(({ state }) => state))?.state,
    });
  });
  return lines;
}

/** The laid-out parts of a graph, and how they share a page. */

import type { Meaning } from "../../api/types";

export const LINE_HEIGHT = 16;
export const SMALLEST_READABLE_ZOOM = 0.7;
const MARGIN = 16;

/** `x` and `y` give its centre. A junction has no events. */
export interface DrawnNode {
  id: string;
  events: string[];
  lines: { id: string; words: string }[];
  usable: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface DrawnEdge {
  source: string;
  target: string;
  meaning: Meaning;
  label: string;
  links: string[];
  throughTimes: boolean;
  points: { x: number; y: number }[];
}

export interface Part {
  width: number;
  height: number;
  nodes: DrawnNode[];
  edges: DrawnEdge[];
}

export interface Drawing extends Part {
  /** Where the events with no order begin, if there are any. */
  looseTop: number | null;
}

/** Side by side while they fit, with the events that have no order last. */
export function arrange(parts: readonly Part[], pageWidth: number): Drawing {
  const width = parts.reduce((widest, part) => Math.max(widest, part.width + 2 * MARGIN), pageWidth);
  const shelfWidth = Math.min(width, pageWidth / SMALLEST_READABLE_ZOOM);
  const [nodes, edges]: [DrawnNode[], DrawnEdge[]] = [[], []];
  let bottom = 0;

  function shelve(some: Part[], gap: number, from: number) {
    const inOneRow = some.reduce((total, part) => total + part.width + gap, -gap);
    let [left, top] = [Math.max(MARGIN, (pageWidth - inOneRow) / 2), from];
    for (const part of some) {
      if (left + part.width > shelfWidth - MARGIN && left > MARGIN) [left, top] = [MARGIN, bottom + gap];
      const moved = <Point extends { x: number; y: number }>(p: Point) => ({ ...p, x: p.x + left, y: p.y + top });
      for (const node of part.nodes) nodes.push(moved(node));
      for (const edge of part.edges) edges.push({ ...edge, points: edge.points.map(moved) });
      left += part.width + gap;
      bottom = Math.max(bottom, top + part.height);
    }
  }

  const [ordered, loose] = [parts.filter(({ edges }) => edges.length), parts.filter(({ edges }) => !edges.length)];
  shelve(ordered, 28, MARGIN);
  const looseTop = loose.length ? bottom + 2 * MARGIN : null;
  if (looseTop) shelve(loose, 8, looseTop + 12);
  return { width, height: bottom + MARGIN, nodes, edges, looseTop };
}

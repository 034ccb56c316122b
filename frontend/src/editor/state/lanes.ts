/** Places links in the reserved space above one row, so that they cover neither the text nor each other. */

export const LANES = 3;
const GAP = 4;

/** A line from `from` to `to` with a label on it. A chip is one whose two ends are the same. */
export interface Stretch {
  from: number;
  to: number;
  labelWidth: number;
}

export type Placed<Item> = Item & { labelCentre: number; lane: number };

/** Earlier items get the lower lanes. */
export function placeInLanes<Item extends Stretch>(items: readonly Item[], width: number) {
  const lanes = Array.from({ length: LANES }, (): [number, number][] => []);
  const placed: Placed<Item>[] = [];
  const leftOut: Item[] = [];
  for (const item of items) {
    const half = item.labelWidth / 2;
    const labelCentre = Math.max(half, Math.min((item.from + item.to) / 2, width - half));
    const left = Math.min(item.from, item.to, labelCentre - half);
    const right = Math.max(item.from, item.to, labelCentre + half);
    const lane = lanes.findIndex((used) => used.every(([a, b]) => right + GAP <= a || b + GAP <= left));
    if (lane < 0) {
      leftOut.push(item);
    } else {
      lanes[lane]!.push([left, right]);
      placed.push({ ...item, labelCentre, lane });
    }
  }
  return { placed, leftOut };
}

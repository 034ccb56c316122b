/** Places links in the reserved space above a line of text, so that they cover neither the text nor each other. */

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Wanted {
  id: string;
  source: Box;
  target: Box;
  arcWidth: number;
  chipWidth: number;
}

/** An arc joins two spans on one line. A chip stands over the source and names a target elsewhere. */
export interface Placed {
  id: string;
  shape: "arc" | "chip";
  from: number;
  to: number;
  labelCentre: number;
  top: number;
  lane: number;
}

export const LANES = 2;
const GAP = 4;

export const centre = (box: Box) => (box.left + box.right) / 2;

export const onOneLine = (a: Box, b: Box) => Math.abs(a.top - b.top) < 6;

const reach = ({ source, target }: Wanted) =>
  onOneLine(source, target) ? Math.abs(centre(source) - centre(target)) : Number.MAX_SAFE_INTEGER;

/** Short arcs lie lowest, then long ones, then chips. Links that find no room are left out. */
export function placeLinks(wanted: readonly Wanted[], width: number): Placed[] {
  const taken = new Map<string, [number, number][]>();
  return wanted
    .toSorted((a, b) => reach(a) - reach(b))
    .flatMap(({ id, source, target, arcWidth, chipWidth }) => {
      const shape = onOneLine(source, target) ? "arc" : "chip";
      const inward = Math.sign(centre(target) - centre(source)) * GAP;
      const [from, to] =
        shape === "arc" ? [centre(source) + inward, centre(target) - inward] : [centre(source), centre(source)];
      const half = (shape === "arc" ? arcWidth : chipWidth) / 2;
      const labelCentre = Math.max(half, Math.min((from + to) / 2, width - half));
      const [left, right] = [Math.min(from, to, labelCentre - half), Math.max(from, to, labelCentre + half)];
      for (let lane = 0; lane < LANES; lane++) {
        const key = `${Math.round(source.top)} ${lane}`;
        const used = taken.get(key) ?? [];
        if (used.every(([a, b]) => right + GAP <= a || b + GAP <= left)) {
          taken.set(key, [...used, [left, right]]);
          return [{ id, shape, from, to, labelCentre, top: source.top, lane }];
        }
      }
      return [];
    });
}

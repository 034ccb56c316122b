import type { CSSProperties } from "react";

import type { Span } from "../../../api/types";
import { sizeOf, touching } from "../../state/shown";
import { type Fragment, hull, overlap } from "../../state/text";
import { type RowView, TEXT_HEIGHT } from "./TextRow";

const DEEPEST = 2;

export type MarkState = "selected" | "related" | "candidate" | "disputed";

interface Props<Mark> {
  row: RowView;
  marks: readonly Mark[];
  colourOf: (mark: Mark) => string;
  stateOf: (mark: Mark) => MarkState | undefined;
  className?: "mark" | "suggestion";
}

/** Spans that overlap get underlines at different depths, the longest lowest. */
export function Marks<Mark extends Span>({ row, marks, colourOf, stateOf, className = "mark" }: Props<Mark>) {
  const layers: { mark: Mark; depth: number }[] = [];
  for (const mark of touching(marks, [row.start, row.end]).sort((a, b) => sizeOf(a) - sizeOf(b))) {
    const inside = layers.filter((other) => overlap(hull(other.mark.fragments), hull(mark.fragments)));
    layers.push({ mark, depth: Math.min(DEEPEST, Math.max(-1, ...inside.map(({ depth }) => depth)) + 1) });
  }
  return layers.reverse().map(({ mark, depth }, index) => {
    const boxes = mark.fragments.flatMap(row.boxesOf);
    const [pad, bottom] = [1 + depth, TEXT_HEIGHT + 3 * depth];
    const joint = mark.fragments.length > 1 ? row.boxesOf(hull(mark.fragments)) : [];
    return (
      <g
        key={index}
        className={className}
        data-span={mark.id}
        data-kind={mark.kind}
        data-state={stateOf(mark)}
        style={{ "--colour": colourOf(mark) } as CSSProperties}
      >
        {boxes.map(({ left, right }, part) => (
          <rect key={part} x={left - pad} y={-depth} width={right - left + 2 * pad} height={bottom + depth} rx={3} />
        ))}
        <path d={boxes.map(({ left, right }) => `M${left - pad},${bottom - 1} H${right + pad}`).join("")} />
        {joint.length > 0 && <path className="joint" d={`M${joint[0]!.left},${bottom} H${joint.at(-1)!.right}`} />}
        {mark.note && <circle cx={boxes.at(-1)?.right} r={2.5} />}
      </g>
    );
  });
}

export function Highlights({ row, fragments, name }: { row: RowView; fragments: readonly Fragment[]; name: string }) {
  return fragments
    .flatMap(row.boxesOf)
    .map(({ left, right }, index) => (
      <rect key={index} className={name} x={left - 1} width={right - left + 2} height={TEXT_HEIGHT} rx={2} />
    ));
}

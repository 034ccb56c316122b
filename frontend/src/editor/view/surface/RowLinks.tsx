import { rollups } from "d3-array";
import type { CSSProperties } from "react";

import type { Span } from "../../../api/types";
import { type Annotations, startOf } from "../../state/annotations";
import type { Editor, State } from "../../state/editor";
import { type Placed, placeInLanes } from "../../state/lanes";
import { type Drawn, linksOverRow } from "../../state/row-links";
import { rowOf } from "../../state/rows";
import type { RowView } from "./TextRow";
import type { Sheet } from "./TextSurface";

const LANE_HEIGHT = 11.5;

interface Props {
  editor: Editor;
  state: State;
  /** The annotations, with the suggested links. */
  drawn: Annotations;
  spans: readonly Span[];
  row: RowView;
  sheet: Sheet;
  /** Ids of the links that are part of a contradiction. */
  faulty: ReadonlySet<string>;
}

export const firstBox = (row: RowView, span: Span) => row.boxesOf(span.fragments[0]!)[0] ?? { left: 0, right: 0 };

const heightOf = (lane: number) => -9 - lane * LANE_HEIGHT;

function pathOf({ shape, from, to, lane }: Placed<Drawn>): string {
  const [y, arrow] = [heightOf(lane), "V-1 m-3,-4 l3,4 l3,-4"];
  if (shape === "chip") return `M${from},0 V${y + 5}`;
  if (shape === "leaving") return `M${from},0 V${y} H${to}`;
  return `M${from},${shape === "arc" ? `0 V${y}` : y} H${to} ${arrow}`;
}

export function RowLinks({ editor, state, drawn, spans, row, sheet: { rows, width, rulers }, faulty }: Props) {
  const isSuggested = ({ link }: Drawn) => !state.annotations.links.has(link.id);
  const linkId = state.linkId ?? state.suggestionId;
  const yields = (item: Drawn) => Number(isSuggested(item) && item.link.id !== linkId);
  const wanted = linksOverRow({ ...state, annotations: drawn, linkId }, editor.text, spans, {
    width,
    index: rowOf(rows, row.start),
    rowOf: (offset) => rowOf(rows, offset),
    centreOf: (span) => (firstBox(row, span).left + firstBox(row, span).right) / 2,
    labelWidth: (label) => rulers.label(label) + 8,
  })
    .map((item) => (faulty.has(item.link.id) ? { ...item, labelWidth: item.labelWidth + 10 } : item))
    .map((item) => (isSuggested(item) ? { ...item, label: `${item.label}?`, labelWidth: item.labelWidth + 6 } : item))
    .sort((a, b) => yields(a) - yields(b));
  const { placed, leftOut } = placeInLanes(wanted, width);
  const look = ({ link }: Drawn) => ({
    "data-state": link.id === linkId ? "selected" : undefined,
    "data-suggested": !state.annotations.links.has(link.id) || undefined,
    "data-faint": (state.spanId && link.source !== state.spanId && link.target !== state.spanId) || undefined,
    style: { "--colour": editor.types.linkColour(editor.meaningOf(link.label), link.label) } as CSSProperties,
  });
  const unseen = rollups(
    leftOut,
    (items) => items.length,
    ({ span }) => span,
  );
  return (
    <g className="links" aria-hidden data-picking={state.pending?.wants}>
      {placed.map((item, index) => (
        <path key={index} d={pathOf(item)} {...look(item)} />
      ))}
      {placed.map((item, index) => (
        <g key={index} data-link={item.link.id} data-shape={item.shape} {...look(item)}>
          <rect
            x={item.labelCentre - item.labelWidth / 2}
            y={heightOf(item.lane) - 5.5}
            width={item.labelWidth}
            height={11}
            rx={5.5}
          />
          <text x={item.labelCentre} y={heightOf(item.lane) + 3.5}>
            {faulty.has(item.link.id) && <tspan className="fault">✕ </tspan>}
            {item.label}
          </text>
        </g>
      ))}
      {unseen.map(([span, number]) => (
        <text key={startOf(span) + span.id} className="unseen" x={firstBox(row, span).right} y={0}>
          +{number}
        </text>
      ))}
    </g>
  );
}

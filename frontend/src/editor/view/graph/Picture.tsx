import { memo, type ReactNode } from "react";

import { type Drawing, type DrawnEdge, type DrawnNode, LINE_HEIGHT } from "../../state/graph-parts";

export interface Palette {
  paper: string;
  text: string;
  node: string;
  chosen: string;
  faulty: string;
  border: string;
  edge: (edge: DrawnEdge) => string;
}

export const ON_SCREEN = {
  paper: "var(--paper)",
  text: "var(--mantine-color-text)",
  node: "var(--mantine-color-indigo-light)",
  chosen: "var(--chosen)",
  faulty: "var(--mantine-color-red-light)",
  border: "var(--mantine-color-indigo-5)",
};

interface Props {
  drawing: Drawing;
  palette: Palette;
  zoom?: number;
  /** Only what lies between these heights is drawn. */
  band?: [top: number, bottom: number];
  spanId?: string | null;
  linkId?: string | null;
  /** If given, nodes without one of these events are left unfilled. */
  marked?: ReadonlyMap<string, unknown>;
}

/** Uses attributes rather than a style sheet, so that the same picture works as a file. */
export function Picture({
  drawing,
  palette,
  zoom = 1,
  band: [top, bottom] = [0, Infinity],
  spanId,
  linkId,
  marked,
}: Props) {
  const { width, height, nodes, edges, looseTop } = drawing;
  const chosen = nodes.find(({ events }) => events.includes(spanId ?? ""));
  const isChosen = ({ source, target, links }: DrawnEdge) =>
    linkId ? links.includes(linkId) : source === chosen?.id || target === chosen?.id;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      role="img"
      aria-label="Event logic graph"
      width={width * zoom}
      height={height * zoom}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily="'Inter Variable', Inter, sans-serif"
      fontSize={12}
      textAnchor="middle"
    >
      <rect width={width} height={height} fill={palette.paper} />
      {edges
        .filter(({ points }) => points.some(({ y }) => y >= top) && points.some(({ y }) => y <= bottom))
        .map((edge) => (
          <Edge key={`${edge.source} ${edge.target}`} edge={edge} palette={palette} chosen={isChosen(edge)} />
        ))}
      {looseTop && (
        <text x={16} y={looseTop} textAnchor="start" fontWeight={600} fill={palette.text}>
          {marked?.size ? "Not before or after another event here" : "Not yet before or after another event"}
        </text>
      )}
      {nodes
        .filter(({ y }) => y >= top && y <= bottom)
        .map((node) => (
          <Node
            key={node.id}
            node={node}
            palette={palette}
            chosen={node === chosen ? spanId : null}
            faint={marked && !node.events.some((id) => marked.has(id))}
          />
        ))}
    </svg>
  );
}

const Node = memo(function Node(props: {
  node: DrawnNode;
  palette: Palette;
  chosen?: string | null;
  faint?: boolean;
}): ReactNode {
  const { node, palette, chosen, faint } = props;
  const { x, y, width, height, lines, usable } = node;
  if (!lines.length) return <circle cx={x} cy={y} r={width / 2} fill={palette.border} />;
  return (
    <g transform={`translate(${x},${y - height / 2})`} data-event={lines[0]!.id} data-chosen={!!chosen || undefined}>
      <rect
        x={-width / 2}
        width={width}
        height={height}
        rx={5}
        fill={chosen ? palette.chosen : !usable ? palette.faulty : faint ? palette.paper : palette.node}
        stroke={chosen ? palette.text : palette.border}
        strokeWidth={chosen ? 2 : 1}
        strokeDasharray={usable ? undefined : "4 2"}
      />
      {lines.map(({ id, words }, line) => (
        <text
          key={id}
          data-event={id}
          y={LINE_HEIGHT * (line + 1) - 1}
          fill={palette.text}
          fontWeight={id === chosen ? 650 : undefined}
        >
          {words}
        </text>
      ))}
    </g>
  );
});

const Edge = memo(function Edge({ edge, palette, chosen }: { edge: DrawnEdge; palette: Palette; chosen: boolean }) {
  const { points, label, links, throughTimes, target } = edge;
  const [tail, tip, middle] = [points.at(-2)!, points.at(-1)!, points[points.length >> 1]!];
  const angle = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
  const colour = palette.edge(edge);
  const path = smooth(points);
  return (
    <g data-link={links[0]} fill={colour}>
      {links.length > 0 && <path d={path} fill="none" stroke="#000" strokeOpacity={0} strokeWidth={9} />}
      <path
        d={path}
        fill="none"
        stroke={colour}
        strokeWidth={chosen ? 2.4 : 1.1}
        strokeDasharray={throughTimes ? "4 3" : undefined}
      />
      {!target.startsWith("junction") && (
        <path d="M0,0 l-7,-3.5 v7 z" transform={`translate(${tip.x},${tip.y}) rotate(${angle})`} />
      )}
      {label && (
        <text x={middle.x} y={middle.y + 3} fontSize={10} stroke={palette.paper} strokeWidth={4} paintOrder="stroke">
          {label}
        </text>
      )}
    </g>
  );
});

/** Rounds each corner, and keeps both ends where they are. */
function smooth(points: DrawnEdge["points"]): string {
  const at = (x: number, y: number) => `${x.toFixed(1)},${y.toFixed(1)}`;
  const corners = points.slice(1, -1).map(({ x, y }, index) => {
    const [before, after] = [points[index]!, points[index + 2]!];
    return `L${at((before.x + x) / 2, (before.y + y) / 2)} Q${at(x, y)} ${at((x + after.x) / 2, (y + after.y) / 2)}`;
  });
  const [first, last] = [points[0]!, points.at(-1)!];
  return [`M${at(first.x, first.y)}`, ...corners, `L${at(last.x, last.y)}`].join(" ");
}

import type { Span } from "../../../api/types";
import { startOf } from "../../state/annotations";
import { firstBox } from "./RowLinks";
import type { RowView } from "./TextRow";

/** A letter or two over each span that has a code and starts in this row. */
export function Codes({ row, spans, codes }: { row: RowView; spans: readonly Span[]; codes: Map<string, string> }) {
  const coded = spans.filter((span) => codes.has(span.id) && startOf(span) >= row.start && startOf(span) < row.end);
  const placed: { id: string; code: string; left: number; width: number }[] = [];
  for (const span of coded.sort((a, b) => firstBox(row, a).left - firstBox(row, b).left)) {
    const [code, previous] = [codes.get(span.id)!, placed.at(-1)];
    const left = Math.max(firstBox(row, span).left, previous ? previous.left + previous.width + 2 : 0);
    placed.push({ id: span.id, code, left, width: 8 + 8 * code.length });
  }
  return placed.map(({ id, code, left, width }) => (
    <g key={id} className="code" data-code={id}>
      <rect x={left} y={-17} width={width} height={15} rx={3} />
      <text x={left + width / 2} y={-5}>
        {code.toUpperCase()}
      </text>
    </g>
  ));
}

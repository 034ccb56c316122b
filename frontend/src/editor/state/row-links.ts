/** Which links to draw over one row, and in what shape. */

import type { Link, Span } from "../../api/types";
import { shorten } from "../../format";
import { inTextOrder, oncePer, otherEnd, type Spans, startOf } from "./annotations";
import type { State } from "./editor";
import type { Stretch } from "./lanes";
import { isDense, shownLinksOf } from "./shown";
import type { IndexedText } from "./text";

export interface RowGeometry {
  index: number;
  width: number;
  rowOf: (offset: number) => number;
  /** For spans that start on this row. */
  centreOf: (span: Span) => number;
  labelWidth: (label: string) => number;
}

export interface Drawn extends Stretch {
  link: Link;
  span: Span;
  label: string;
  /** An arc to the next row is drawn in two halves, which meet the margins. */
  shape: "arc" | "leaving" | "arriving" | "chip";
}

const LEG_OFFSET = 4;
const MARGIN = 14;

const ranks = oncePer((spans: Spans) => new Map(inTextOrder(spans).map(({ id }, rank) => [id, rank])));

/** Most wanted first: the selection's links, then short arcs, long arcs and chips. */
export function linksOverRow(state: State, text: IndexedText, spans: readonly Span[], row: RowGeometry): Drawn[] {
  const isChosen = ({ source, target }: Link) => source === state.spanId || target === state.spanId;
  const rank = isDense(state) ? ranks(state.annotations.spans) : undefined;
  const drawn: Drawn[] = [];

  for (const span of spans.filter((span) => row.rowOf(startOf(span)) === row.index)) {
    for (const link of shownLinksOf(state, span.id)) {
      const far = state.annotations.spans.get(otherEnd(link, span.id))!;
      const leaves = link.source === span.id;
      if (rank) {
        // Where everything is linked to everything, each span shows only how it stands to the selected one.
        const isNeighbour = Math.abs(rank.get(span.id)! - rank.get(far.id)!) === 1;
        if (state.spanId ? far.id !== state.spanId : !isNeighbour) continue;
        // Such corpora often store each link in both directions.
        const hasReply = () => shownLinksOf(state, span.id).some(({ target }) => target === far.id);
        if (state.spanId && !leaves && link.id !== state.linkId && hasReply()) continue;
      }
      const [here, distance] = [row.centreOf(span), row.rowOf(startOf(far)) - row.index];
      const add = (shape: Drawn["shape"], from: number, to: number, label = link.label) =>
        drawn.push({ link, span, shape, from, to, label, labelWidth: row.labelWidth(label) });

      if (Math.abs(distance) > 1 || (rank && state.spanId)) {
        const words = shorten(text.quote(far.fragments), 14);
        const way = startOf(far) < startOf(span) ? "↑" : "↓";
        if (leaves) add("chip", here, here, `${link.label} ${way} ${words}`);
        else if (isChosen(link)) add("chip", here, here, `${words} ${way} ${link.label}`);
      } else if (distance) {
        const [margin, leg] = distance > 0 ? [row.width + MARGIN, here + LEG_OFFSET] : [-MARGIN, here - LEG_OFFSET];
        if (leaves) add("leaving", leg, margin);
        else add("arriving", margin, leg);
      } else if (leaves) {
        const inward = Math.sign(row.centreOf(far) - here) * LEG_OFFSET;
        add("arc", here + inward, row.centreOf(far) - inward);
      }
    }
  }
  const urgency = ({ link }: Drawn) => (link.id === state.linkId ? 0 : isChosen(link) ? 1 : 2);
  const reach = ({ shape, from, to }: Drawn) => (shape === "chip" ? row.width / 4 : Math.abs(to - from));
  return drawn.sort((a, b) => urgency(a) - urgency(b) || reach(a) - reach(b));
}

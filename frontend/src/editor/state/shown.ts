/** What the filter lets through. */

import type { Link, Span } from "../../api/types";
import { inTextOrder, linksOf, otherEnd, startOf } from "./annotations";
import type { State } from "./editor";
import { type Fragment, overlap } from "./text";
import { filterKey } from "./types";

type Filtered = Pick<State, "annotations" | "hidden">;

export function shownSpans({ annotations, hidden }: Filtered): readonly Span[] {
  const spans = inTextOrder(annotations.spans);
  return hidden.size ? spans.filter((span) => !hidden.has(filterKey(span))) : spans;
}

export function shownLinksOf({ annotations, hidden }: Filtered, span: string): readonly Link[] {
  const links = linksOf(annotations, span);
  if (!hidden.size) return links;
  return links.filter((link) =>
    [link, annotations.spans.get(link.source)!, annotations.spans.get(link.target)!].every(
      (item) => !hidden.has(filterKey(item)),
    ),
  );
}

export function linksInTextOrder(state: Filtered, span: string): Link[] {
  const place = (link: Link) => startOf(state.annotations.spans.get(otherEnd(link, span))!);
  return shownLinksOf(state, span).toSorted((a, b) => place(a) - place(b));
}

export const touching = <Item extends Pick<Span, "fragments">>(spans: readonly Item[], range: Fragment) =>
  spans.filter(({ fragments }) => fragments.some((fragment) => overlap(fragment, range)));

export const sizeOf = ({ fragments }: Pick<Span, "fragments">) =>
  fragments.reduce((total, [start, end]) => total + end - start, 0);

/** Shortest first, so that a span inside another can be picked. */
export const idsAt = (spans: readonly Pick<Span, "id" | "fragments">[], range: Fragment) =>
  touching(spans, range)
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .map(({ id }) => id);

/** Too many links to draw them all; contracts have about one for each span. */
export const isDense = ({ annotations }: Filtered) => annotations.links.size > 4 * annotations.spans.size + 20;

import equal from "fast-deep-equal";

import type { Change, Link, Span } from "../../api/types";
import type { IndexedText } from "./text";

export type Spans = ReadonlyMap<string, Span>;
export type Links = ReadonlyMap<string, Link>;

export interface Annotations {
  readonly spans: Spans;
  readonly links: Links;
}

export function annotationsOf({ spans, links }: { spans: Span[]; links: Link[] }): Annotations {
  return { spans: new Map(spans.map((span) => [span.id, span])), links: new Map(links.map((link) => [link.id, link])) };
}

/** Finding conflicts is the server's job. Here a change simply wins, so applying it twice is harmless. */
export function applyChanges({ spans, links }: Annotations, changes: readonly Change[]): Annotations {
  const ofSpans = changes.filter((change) => change.item === "span");
  const ofLinks = changes.filter((change) => change.item === "link");
  const next = { spans: changed(spans, ofSpans), links: changed(links, ofLinks) };
  // Unsent edits may be laid over another tab's, which can leave a link with no end until they are refused.
  const mayDangle = ofSpans.some(({ after }) => !after) ? next.links.values() : ofLinks.map(({ after }) => after);
  const dangling = [...mayDangle].filter(
    (link) => link && !(next.spans.has(link.source) && next.spans.has(link.target)),
  );
  const removals = dangling.map((before) => ({ before, after: null }));
  return { spans: next.spans, links: changed(next.links, removals) };
}

/** An untouched map stays the same object, so that what was worked out from it can be kept. */
function changed<Item extends { id: string }>(
  items: ReadonlyMap<string, Item>,
  changes: { before: Item | null; after: Item | null }[],
): ReadonlyMap<string, Item> {
  if (!changes.length) return items;
  const copy = new Map(items);
  for (const { before, after } of changes) {
    if (after) copy.set(after.id, after);
    else if (before) copy.delete(before.id);
  }
  return copy;
}

export function spanChange(text: IndexedText, before: Span | null, after: Span | null): Change {
  return { item: "span", before, after, quote: after && text.quote(after.fragments) };
}

export function linkChange(before: Link | null, after: Link | null): Change {
  return { item: "link", before, after };
}

export function invert(text: IndexedText, changes: readonly Change[]): Change[] {
  return changes
    .toReversed()
    .map((change) =>
      change.item === "span" ? spanChange(text, change.after, change.before) : linkChange(change.after, change.before),
    );
}

export function changesBetween(text: IndexedText, from: Annotations, to: Annotations): Change[] {
  const differing = <Item>(a: ReadonlyMap<string, Item>, b: ReadonlyMap<string, Item>) =>
    [...new Set([...a.keys(), ...b.keys()])]
      .map((id) => [a.get(id) ?? null, b.get(id) ?? null] as const)
      .filter(([before, after]) => !equal(before, after));
  return [
    ...differing(from.spans, to.spans).map((pair) => spanChange(text, ...pair)),
    ...differing(from.links, to.links).map((pair) => linkChange(...pair)),
  ];
}

/** Remembers a result for as long as the immutable value that it came from is in use. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

const linksBySpan = oncePer((links: Links) => {
  const index = new Map<string, Link[]>();
  const add = (end: string, link: Link) => index.get(end)?.push(link) ?? index.set(end, [link]);
  for (const link of links.values()) {
    add(link.source, link);
    add(link.target, link);
  }
  return index;
});

export const linksOf = ({ links }: Annotations, span: string): readonly Link[] => linksBySpan(links).get(span) ?? [];

export const otherEnd = (link: Link, span?: string) => (link.target === span ? link.source : link.target);

export const unlinkedEvents = ({ spans, links }: Annotations, among: Iterable<Span> = spans.values()) =>
  [...among].filter((span) => span.kind === "event" && !linksBySpan(links).has(span.id));

export const startOf = (span: Pick<Span, "fragments">) => span.fragments[0]![0];

export const inTextOrder = oncePer((spans: Spans): readonly Span[] =>
  [...spans.values()].sort((a, b) => startOf(a) - startOf(b) || a.fragments.at(-1)![1] - b.fragments.at(-1)![1]),
);

import type { Change, Link, Span } from "../../api/types";
import type { IndexedText } from "./text";

export interface Annotations {
  readonly spans: ReadonlyMap<string, Span>;
  readonly links: ReadonlyMap<string, Link>;
}

export function annotationsOf({ spans, links }: { spans: Span[]; links: Link[] }): Annotations {
  return { spans: new Map(spans.map((span) => [span.id, span])), links: new Map(links.map((link) => [link.id, link])) };
}

/** Finding conflicts is the server's job. Here a change simply wins, so applying it twice is harmless. */
export function applyChanges(annotations: Annotations, changes: readonly Change[]): Annotations {
  const [spans, links] = [new Map(annotations.spans), new Map(annotations.links)];
  for (const change of changes) {
    if (change.item === "span") put(spans, change.before, change.after);
    else put(links, change.before, change.after);
  }
  return { spans, links };
}

function put<Item extends { id: string }>(items: Map<string, Item>, before: Item | null, after: Item | null) {
  if (after) items.set(after.id, after);
  else if (before) items.delete(before.id);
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

export function linksOf(annotations: Annotations, spanId: string): Link[] {
  return [...annotations.links.values()].filter(({ source, target }) => source === spanId || target === spanId);
}

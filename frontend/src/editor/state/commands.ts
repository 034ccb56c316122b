/** What an annotator can do, each as the changes that it makes. */

import equal from "fast-deep-equal";
import { v4 as uuid } from "uuid";

import type { Change, Link, Span, SpanType } from "../../api/types";
import { type Annotations, linkChange, linksOf, spanChange } from "./annotations";
import { occurrences } from "./search";
import type { Fragment, IndexedText } from "./text";

// Random, so that two tabs never give different items the same id.
const newId = (prefix: string) => `${prefix}-${uuid().slice(-12)}`;

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

function newSpan({ kind, name }: SpanType, fragment: Fragment): Span {
  const blank = { attributes: {}, arguments: [], references: [], note: "", trigger: "" };
  return { ...blank, id: newId("T"), kind, type: name, fragments: [fragment] };
}

/** Marking the same words in the same way again changes nothing, and gives the span that is there. */
export function markSpan(
  annotations: Annotations,
  text: IndexedText,
  type: SpanType,
  fragment: Fragment,
  suggested?: Span,
) {
  const twin = [...annotations.spans.values()].find(
    (span) => equal(span.fragments, [fragment]) && sameName(span.type, type.name),
  );
  const span = twin ?? suggested ?? newSpan(type, fragment);
  return { span, changes: twin ? [] : [spanChange(text, null, span)] };
}

/** Leaves out the places that a span of this kind already touches. */
export function markEverywhere(annotations: Annotations, text: IndexedText, type: SpanType, words: Fragment): Change[] {
  const taken = new Uint8Array(text.length);
  for (const span of annotations.spans.values()) {
    if (span.kind === type.kind) for (const fragment of span.fragments) taken.fill(1, ...fragment);
  }
  return occurrences(text, words)
    .filter((place) => !taken.subarray(...place).includes(1))
    .map((place) => spanChange(text, null, newSpan(type, place)));
}

export function changeSpan(text: IndexedText, span: Span, parts: Partial<Span>): Change[] {
  const after = { ...span, ...parts };
  // Events share a trigger only while they stand on the same words.
  if (after.kind !== span.kind || !equal(after.fragments, span.fragments)) after.trigger = "";
  return equal(after, span) ? [] : [spanChange(text, span, after)];
}

/** In text order, with those that touch or have only spaces between them made one. */
export function joinFragments(text: IndexedText, fragments: readonly Fragment[]): Fragment[] {
  const joined: Fragment[] = [];
  for (const [start, end] of fragments.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && !text.slice(last[1], start).trim()) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/** Its links go with it, and so do the arguments that point at it. */
export function removeSpan(annotations: Annotations, text: IndexedText, span: Span): Change[] {
  const pointing = [...annotations.spans.values()].filter(
    (other) => other.id !== span.id && other.arguments.some(({ target }) => target === span.id),
  );
  return [
    ...linksOf(annotations, span.id).map((link) => linkChange(link, null)),
    ...pointing.flatMap((other) =>
      changeSpan(text, other, { arguments: other.arguments.filter(({ target }) => target !== span.id) }),
    ),
    spanChange(text, span, null),
  ];
}

export function addArgument(text: IndexedText, span: Span, role: string, target: string): Change[] {
  const isNew = target !== span.id && !span.arguments.some((argument) => equal(argument, { role, target }));
  return isNew ? changeSpan(text, span, { arguments: [...span.arguments, { role, target }] }) : [];
}

export const twinOf = (annotations: Annotations, { source, label, target }: Link) =>
  linksOf(annotations, source).find(
    (link) => link.source === source && link.target === target && sameName(link.label, label),
  );

export function newLink(source: string, label: string, target: string): Link {
  return { id: newId("R"), label, source, target, attributes: {}, note: "" };
}

export function drawLink(annotations: Annotations, source: string, label: string, target: string) {
  const drawn = newLink(source, label, target);
  const twin = twinOf(annotations, drawn);
  return { link: twin ?? drawn, changes: twin || source === target ? [] : [linkChange(null, drawn)] };
}

export function changeLink(link: Link, parts: Partial<Link>): Change[] {
  const after = { ...link, ...parts };
  return equal(after, link) ? [] : [linkChange(link, after)];
}

export const removeLink = (link: Link) => [linkChange(link, null)];

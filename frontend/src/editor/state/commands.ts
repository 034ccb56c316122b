/** What an annotator can do, each as the changes that it makes. */

import { v4 as uuid } from "uuid";

import type { Change, Link, Schemas, Span } from "../../api/types";
import { type Annotations, linkChange, linksOf, spanChange } from "./annotations";
import type { Fragment, IndexedText } from "./text";

// Random, so that two tabs never give different items the same id.
const newId = (prefix: string) => `${prefix}-${uuid().slice(-12)}`;

/** Marking the same words in the same way again changes nothing, and gives the span that is there. */
export function markSpan(
  annotations: Annotations,
  text: IndexedText,
  type: Schemas["SpanType"],
  fragment: Fragment,
): { id: string; changes: Change[] } {
  const twin = [...annotations.spans.values()].find(
    (span) => span.kind === type.kind && String(span.fragments) === String(fragment),
  );
  if (twin) return { id: twin.id, changes: [] };
  const blank = { attributes: {}, arguments: [], references: [], note: "", trigger: "" };
  const span: Span = { ...blank, id: newId("T"), kind: type.kind, type: type.name, fragments: [fragment] };
  return { id: span.id, changes: [spanChange(text, null, span)] };
}

export function retypeSpan(text: IndexedText, span: Span, type: Schemas["SpanType"]): Change[] {
  return span.kind === type.kind
    ? []
    : [spanChange(text, span, { ...span, kind: type.kind, type: type.name, trigger: "" })];
}

export function moveSpan(text: IndexedText, span: Span, fragment: Fragment): Change[] {
  return [spanChange(text, span, { ...span, fragments: [fragment], trigger: "" })];
}

/** Its links go with it, and so do the arguments that point at it. */
export function removeSpan(annotations: Annotations, text: IndexedText, span: Span): Change[] {
  const pointing = [...annotations.spans.values()].filter(
    (other) => other.id !== span.id && other.arguments.some(({ target }) => target === span.id),
  );
  return [
    ...linksOf(annotations, span.id).map((link) => linkChange(link, null)),
    ...pointing.map((other) =>
      spanChange(text, other, { ...other, arguments: other.arguments.filter(({ target }) => target !== span.id) }),
    ),
    spanChange(text, span, null),
  ];
}

export function drawLink(annotations: Annotations, source: string, label: string, target: string): Change[] {
  const exists = linksOf(annotations, source).some(
    (link) => link.source === source && link.target === target && link.label.toLowerCase() === label.toLowerCase(),
  );
  if (exists || source === target) return [];
  return [linkChange(null, { id: newId("R"), label, source, target, attributes: {}, note: "" })];
}

export const relabelLink = (link: Link, label: string) => [linkChange(link, { ...link, label })];

export const removeLink = (link: Link) => [linkChange(link, null)];

/** A schema while it is being edited. Each type remembers its first name, so that renaming it moves its annotations. */

import type { LinkType, Schemas, SpanType } from "../../api/types";

export interface Entry<Type> {
  id: number;
  /** The names whose annotations belong to this type. */
  sources: string[];
  type: Type;
}

export interface Draft {
  spans: Entry<SpanType>[];
  links: Entry<LinkType>[];
}

let lastId = 0;

export const nameOf = (type: SpanType | LinkType) => ("label" in type ? type.label : type.name);

export const sameName = (a: string, b: string) => a.trim().toLowerCase() === b.trim().toLowerCase();

export const entryOf = <Type extends SpanType | LinkType>(type: Type): Entry<Type> => ({
  id: ++lastId,
  sources: nameOf(type) ? [nameOf(type)] : [],
  type,
});

export const draftOf = ({ span_types, link_types }: Schemas["Schema"]): Draft => ({
  spans: span_types.map(entryOf),
  links: link_types.map(entryOf),
});

const movesOf = (entries: Entry<SpanType | LinkType>[]) =>
  Object.fromEntries(
    entries.flatMap(({ sources, type }) =>
      sources.filter((old) => old !== nameOf(type)).map((old) => [old, nameOf(type)]),
    ),
  );

export const changeOf = ({ spans, links }: Draft) => ({
  after: { span_types: spans.map(({ type }) => type), link_types: links.map(({ type }) => type) },
  span_moves: movesOf(spans),
  link_moves: movesOf(links),
});

/** Joins a session to what the annotator is pointing at. */

import { createStore } from "zustand/vanilla";

import type { Link, LinkType, Meaning, Span, SpanType, Work } from "../../api/types";
import { type Links, oncePer } from "./annotations";
import type { Session, Snapshot } from "./session";
import type { Fragment, IndexedText } from "./text";
import { Timeline } from "./timeline";
import { layerOf, Types } from "./types";

export type Panel = "details" | "graph" | "history" | "guidelines" | "suggestions";

/** What the next choice is for. */
export type Pending =
  { wants: "span" } | { wants: "target"; label: string } | { wants: "argument"; role: string } | { wants: "label" };

/** The selected words run from one token to another; the head is the one that moves. */
export interface Cursor {
  anchor: Fragment;
  head: Fragment;
}

export interface Suggestion {
  item: Span | Link;
  confidence: number;
}

export interface Focus {
  cursor: Cursor | null;
  spanId: string | null;
  linkId: string | null;
  suggestionId: string | null;
  /** All that a model has offered, in text order. `isOpen` says which can still be taken. */
  suggestions: readonly Suggestion[];
  rejected: ReadonlySet<string>;
  /** The span that would be picked, by the pointer or the keys. */
  candidate: string | null;
  pending: Pending | null;
  /** The start of a span's two-letter code. */
  typed: string;
  showsMenu: boolean;
  /** Span types and link labels that are filtered out, as made by `filterKey`. */
  hidden: ReadonlySet<string>;
  matches: readonly Fragment[];
  inView: Fragment;
  panel: Panel;
  notice: string;
}

export type State = Focus & Snapshot;

/** What only the page can do. */
export interface View {
  reveal(offset: number): void;
  /** The offset that lies some rows above or below another. */
  offsetBeyond(offset: number, rows: number): number;
  focus(part: "text" | "find" | "panel" | "filter" | "keys" | "submit"): void;
}

export const NOTHING_CHOSEN = {
  spanId: null,
  linkId: null,
  suggestionId: null,
  candidate: null,
  pending: null,
  typed: "",
};

export class Editor {
  readonly work: Work;
  readonly text: IndexedText;
  readonly session: Session;
  readonly types: Types;
  /** The types that this work's stage lets one choose. */
  readonly offered: { spans: SpanType[]; links: LinkType[] };
  readonly store;
  readonly timelineOf = oncePer((links: Links) => new Timeline(links.values(), this.meaningOf.bind(this)));
  view: View = { reveal() {}, offsetBeyond: (offset) => offset, focus() {} };
  private readonly meanings: Map<string, Meaning>;

  constructor(work: Work, text: IndexedText, session: Session, panel: Panel = "details") {
    this.work = work;
    this.text = text;
    this.session = session;
    this.types = new Types(work.types);
    this.meanings = new Map(Object.entries(work.meanings));
    this.offered = {
      spans: work.layers.includes("spans") ? this.types.spans : [],
      links: this.types.links.filter((type) => this.mayChange(type)),
    };
    this.store = createStore<State>(() => ({
      ...session.snapshot,
      ...NOTHING_CHOSEN,
      cursor: null,
      showsMenu: false,
      suggestions: [],
      rejected: new Set(),
      hidden: new Set(),
      matches: [],
      inView: [0, 0],
      panel,
      notice: "",
    }));
  }

  /** Starts sending edits. Returns the function that stops it. */
  connect(view: View): () => void {
    this.view = view;
    return this.session.subscribe(() => this.store.setState(this.session.snapshot));
  }

  get state(): State {
    return this.store.getState();
  }

  set(changed: Partial<Focus>) {
    this.store.setState(changed);
  }

  mayChange(item: Pick<Span, "type"> | Pick<Link, "label">): boolean {
    return this.work.layers.includes("label" in item ? layerOf(this.meaningOf(item.label)) : "spans");
  }

  meaningOf(label: string): Meaning {
    return this.meanings.get(label.toLowerCase()) ?? "none";
  }
}

export const selectedSpan = ({ annotations, spanId }: State): Span | undefined => annotations.spans.get(spanId ?? "");

export const selectedLink = ({ annotations, linkId }: State): Link | undefined => annotations.links.get(linkId ?? "");

export function selectedWords({ cursor }: Pick<State, "cursor">): Fragment | null {
  return cursor && [Math.min(cursor.anchor[0], cursor.head[0]), Math.max(cursor.anchor[1], cursor.head[1])];
}

export const isPicking = ({ pending }: State) => pending !== null && pending.wants !== "label";

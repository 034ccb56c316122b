/** A model's suggestions. None is part of the annotations until it is accepted, and then it keeps its id. */

import equal from "fast-deep-equal";

import type { Change, Link, Schemas, Span, SpanType } from "../../api/types";
import { plural } from "../../format";
import {
  type Annotations,
  applyChanges,
  linkChange,
  linksOf,
  oncePer,
  otherEnd,
  spanChange,
  type Spans,
  startOf,
} from "./annotations";
import { type Editor, NOTHING_CHOSEN, selectedWords, type State, type Suggestion } from "./editor";
import { cursorOn, type Direction } from "./moves";
import type { Fragment } from "./text";
import type { Timeline } from "./timeline";
import { layerOf } from "./types";

type Standing = Pick<State, "annotations" | "suggestions" | "rejected">;

export const wasSuggested = ({ id }: { id: string }) => id.startsWith("suggested-");

export const isLink = (item: Span | Link): item is Link => "label" in item;

const takenPlaces = oncePer((spans: Spans) => {
  const taken = new Map<Span["kind"], Uint8Array>();
  const length = [...spans.values()].reduce((end, { fragments }) => Math.max(end, fragments.at(-1)![1]), 0);
  for (const { kind, fragments } of spans.values()) {
    if (!taken.has(kind)) taken.set(kind, new Uint8Array(length));
    for (const fragment of fragments) taken.get(kind)!.fill(1, ...fragment);
  }
  return taken;
});

const addsTo = oncePer((timeline: Timeline) => oncePer((link: Link) => timeline.judge(link) === null));

/** A span must lie on unmarked words. A link must neither contradict the annotator's links nor follow from them. */
function fits(editor: Editor, annotations: Annotations, item: Span | Link): boolean {
  const { spans, links } = annotations;
  if (spans.has(item.id) || links.has(item.id) || !editor.mayChange(item)) return false;
  if (!isLink(item))
    return !takenPlaces(spans)
      .get(item.kind)
      ?.subarray(...item.fragments[0]!)
      .includes(1);
  const layer = ({ label }: Link) => layerOf(editor.meaningOf(label));
  const isJoined = linksOf(annotations, item.source).some(
    (own) => otherEnd(own, item.source) === item.target && layer(own) === layer(item),
  );
  return spans.has(item.source) && spans.has(item.target) && !isJoined && addsTo(editor.timelineOf(links))(item);
}

export const isOpen = (editor: Editor, { annotations, rejected }: Standing, { item }: Suggestion) =>
  !rejected.has(item.id) && fits(editor, annotations, item);

export const openSuggestions = (editor: Editor, state: Standing) =>
  state.suggestions.filter((suggestion) => isOpen(editor, state, suggestion));

export function currentSuggestion(editor: Editor, state: State): Suggestion | undefined {
  const found = state.suggestionId ? state.suggestions.find(({ item }) => item.id === state.suggestionId) : undefined;
  return found && isOpen(editor, state, found) ? found : undefined;
}

/** The open suggestion that marking these words would repeat. */
export function suggestedSpan(editor: Editor, type: SpanType, words: Fragment): Span | undefined {
  const { state } = editor;
  const same = state.suggestions.find(
    ({ item }) => !isLink(item) && item.type === type.name && equal(item.fragments, [words]),
  );
  return same && isOpen(editor, state, same) ? (same.item as Span) : undefined;
}

const spanOf = ({ spans }: Annotations, item: Span | Link) => (isLink(item) ? spans.get(item.source) : item);

export function receive(editor: Editor, { spans, links }: Pick<Schemas["Offered"], "spans" | "links">) {
  const all = [
    ...spans.map(({ span, confidence }) => ({ item: span, confidence })),
    ...links.map(({ link, confidence }) => ({ item: link, confidence })),
  ];
  const place = ({ item }: Suggestion) => spanOf(editor.state.annotations, item)?.fragments[0]![0] ?? 0;
  editor.set({ suggestions: all.sort((a, b) => place(a) - place(b)) });
}

export function goToSuggestion(editor: Editor, id: string) {
  const item = editor.state.suggestions.find((suggestion) => suggestion.item.id === id)?.item;
  const span = item && spanOf(editor.state.annotations, item);
  if (!span) return;
  const cursor = cursorOn(editor.text, span.fragments[0]!);
  editor.set({ ...NOTHING_CHOSEN, suggestionId: id, cursor, showsMenu: false, notice: "" });
  editor.view.reveal(startOf(span));
}

/** Round the ring: from the current one if there is one, or else from the cursor. */
export function stepSuggestion(editor: Editor, direction: Direction) {
  const { state } = editor;
  const all = direction > 0 ? state.suggestions : state.suggestions.toReversed();
  const here = selectedWords(state)?.[0] ?? state.inView[0];
  const isAhead = ({ item }: Suggestion) =>
    direction * ((spanOf(state.annotations, item)?.fragments[0]![0] ?? here - direction) - here) >= 0;
  const from = all.findIndex(({ item }) => item.id === state.suggestionId) + 1 || Math.max(0, all.findIndex(isAhead));
  const next = [...all.slice(from), ...all.slice(0, from)].find((suggestion) => isOpen(editor, state, suggestion));
  if (next) goToSuggestion(editor, next.item.id);
  else editor.set({ suggestionId: null, notice: "No suggestion is left." });
}

const adding = (editor: Editor, item: Span | Link): Change =>
  isLink(item) ? linkChange(null, item) : spanChange(editor.text, null, item);

const reject = (editor: Editor, chosen: Suggestion[]) =>
  editor.set({ rejected: new Set([...editor.state.rejected, ...chosen.map(({ item }) => item.id)]) });

/** Decides on the current suggestion and goes to the next. With none, it only goes to one. */
export function decide(editor: Editor, verdict: "accept" | "reject") {
  const current = currentSuggestion(editor, editor.state);
  if (current && verdict === "accept") editor.session.edit([adding(editor, current.item)]);
  else if (current) reject(editor, [current]);
  stepSuggestion(editor, 1);
}

/** As one edit. The surest go first, and each must still fit once those are in. */
export function acceptFrom(editor: Editor, confidence: number) {
  const chosen = openSuggestions(editor, editor.state).filter((suggestion) => suggestion.confidence >= confidence);
  const changes = chosen.flatMap(({ item }) => (isLink(item) ? [] : [adding(editor, item)]));
  let annotations = applyChanges(editor.state.annotations, changes);
  for (const { item } of chosen.toSorted((a, b) => b.confidence - a.confidence)) {
    if (!isLink(item) || !fits(editor, annotations, item)) continue;
    changes.push(adding(editor, item));
    annotations = applyChanges(annotations, changes.slice(-1));
  }
  editor.session.edit(changes);
  editor.set({ notice: `Accepted ${plural(changes.length, "suggestion")}. Undo takes them all back.` });
}

export function rejectBelow(editor: Editor, confidence: number) {
  const chosen = openSuggestions(editor, editor.state).filter((suggestion) => suggestion.confidence < confidence);
  reject(editor, chosen);
  editor.set({ notice: `Rejected ${plural(chosen.length, "suggestion")}.` });
}

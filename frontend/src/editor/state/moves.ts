/** Moving around a document. Nothing here changes the annotations. */

import type { Link, Span } from "../../api/types";
import { otherEnd, startOf, unlinkedEvents } from "./annotations";
import {
  type Cursor,
  type Editor,
  isPicking,
  NOTHING_CHOSEN,
  selectedLink,
  selectedSpan,
  selectedWords,
} from "./editor";
import { find } from "./search";
import { idsAt, linksInTextOrder, shownSpans } from "./shown";
import type { Fragment, IndexedText } from "./text";
import { filterKey } from "./types";

export type Direction = 1 | -1;

export function cursorOn(text: IndexedText, [start, end]: Fragment): Cursor {
  const [first, last] = [text.token(start, 1), text.token(end, -1)];
  return { anchor: [start, Math.min(end, first?.[1] ?? end)], head: [Math.max(start, last?.[0] ?? start), end] };
}

function moveCursor(editor: Editor, cursor: Cursor) {
  const candidate = idsAt(shownSpans(editor.state), cursor.head).find((id) => id !== editor.state.spanId) ?? null;
  editor.set({ cursor, candidate, showsMenu: false, notice: "" });
  editor.view.reveal(cursor.head[0]);
}

function moveHead(editor: Editor, head: Fragment | null, extend: boolean) {
  if (head) moveCursor(editor, { anchor: (extend && editor.state.cursor?.anchor) || head, head });
}

export function moveByWord(editor: Editor, direction: Direction, extend: boolean) {
  const { cursor, inView } = editor.state;
  if (!cursor) return moveHead(editor, editor.text.token(inView[0], 1), false);
  const from = extend ? cursor.head : selectedWords({ cursor })!;
  moveHead(editor, editor.text.token(from[direction > 0 ? 1 : 0], direction), extend);
}

export function moveByRows(editor: Editor, rows: number, extend: boolean) {
  const { text, state, view } = editor;
  const offset = state.cursor ? view.offsetBeyond(state.cursor.head[0], rows) : state.inView[0];
  moveHead(editor, text.token(offset, 1), extend);
}

export function moveToEnd(editor: Editor, direction: Direction) {
  moveHead(editor, direction > 0 ? editor.text.token(editor.text.length, -1) : editor.text.token(0, 1), false);
}

/** Moves one edge of the selection by a character, to mark part of a word. */
export function nudge(editor: Editor, edge: 0 | 1, direction: Direction) {
  const words = selectedWords(editor.state);
  if (!words) return;
  do words[edge] += direction;
  while (editor.text.insideSymbol(words[edge]));
  if (words[0] >= 0 && words[0] < words[1] && words[1] <= editor.text.length) {
    moveCursor(editor, cursorOn(editor.text, words));
  }
}

export function selectWords(editor: Editor, words: Fragment | null, showsMenu = false) {
  editor.set({ cursor: words && cursorOn(editor.text, words), showsMenu: showsMenu && !!words, notice: "" });
}

/** A filter never hides what is selected. */
export function selectSpan(editor: Editor, span: Span | undefined, link?: Link) {
  if (!span) return editor.set({ ...NOTHING_CHOSEN, showsMenu: false, notice: "" });
  const { annotations, hidden } = editor.state;
  const far = link && annotations.spans.get(otherEnd(link, span.id));
  const needed = [span, link, far].flatMap((item) => (item ? [filterKey(item)] : []));
  editor.set({
    ...NOTHING_CHOSEN,
    spanId: span.id,
    linkId: link?.id ?? null,
    cursor: cursorOn(editor.text, span.fragments[0]!),
    hidden: needed.some((key) => hidden.has(key)) ? new Set([...hidden].filter((k) => !needed.includes(k))) : hidden,
    showsMenu: false,
    notice: "",
  });
}

export function goToSpan(editor: Editor, id: string, link?: Link) {
  const span = editor.state.annotations.spans.get(id);
  selectSpan(editor, span, link);
  if (span) editor.view.reveal(startOf(span));
}

/** Stays at the selected span if that is one of the link's ends. */
export function goToLink(editor: Editor, link: Link) {
  goToSpan(editor, link.target === editor.state.spanId ? link.target : link.source, link);
}

/** The next item round a ring: from the current one if there is one, or else from the cursor. */
function nextOf<Item>(
  editor: Editor,
  items: readonly Item[],
  startAt: (item: Item) => number,
  current: number,
  direction: Direction,
): Item | undefined {
  const here = selectedWords(editor.state)?.[0];
  if (current >= 0 && startAt(items[current]!) === here) return items.at((current + direction) % items.length);
  const from = here ?? editor.state.inView[0];
  return direction > 0
    ? (items.find((item) => startAt(item) >= from) ?? items[0])
    : (items.findLast((item) => startAt(item) < from) ?? items.at(-1));
}

/** While a span is being picked, this moves the candidate and leaves the selection. */
export function stepSpan(editor: Editor, direction: Direction) {
  const { state } = editor;
  const spans = shownSpans(state);
  const from = isPicking(state) ? (state.candidate ?? state.spanId) : state.spanId;
  const current = spans.findIndex(({ id }) => id === from);
  const next = nextOf(editor, spans, startOf, current, direction);
  if (!next) return;
  if (!isPicking(state)) return goToSpan(editor, next.id);
  moveCursor(editor, cursorOn(editor.text, next.fragments[0]!));
  editor.set({ candidate: next.id });
}

export function stepUnlinked(editor: Editor, direction: Direction) {
  const { annotations, spanId } = editor.state;
  const spans = unlinkedEvents(annotations, shownSpans(editor.state));
  const current = spans.findIndex(({ id }) => id === spanId);
  const next = nextOf(editor, spans, startOf, current, direction);
  if (next) goToSpan(editor, next.id);
  else editor.set({ notice: "No event is without a link." });
}

export function stepLink(editor: Editor, direction: Direction) {
  const span = selectedSpan(editor.state);
  const links = span ? linksInTextOrder(editor.state, span.id) : [];
  const current = links.findIndex(({ id }) => id === editor.state.linkId);
  const next = links.at(current < 0 ? Math.min(0, direction) : (current + direction) % links.length);
  if (next) selectSpan(editor, span, next);
}

export function jumpAlongLink(editor: Editor) {
  const span = selectedSpan(editor.state);
  const link = span && (selectedLink(editor.state) ?? linksInTextOrder(editor.state, span.id)[0]);
  if (link) goToSpan(editor, otherEnd(link, span.id), link);
}

export function stepContradiction(editor: Editor) {
  const cycles = editor.timelineOf(editor.state.annotations.links).contradictions();
  const links = [...new Set(cycles.flat())];
  const next = links[(links.findIndex(({ id }) => id === editor.state.linkId) + 1) % links.length];
  if (next) goToSpan(editor, next.source, next);
  else editor.set({ notice: "No links contradict each other." });
}

function goToMatch(editor: Editor, current: number, direction: Direction) {
  const next = nextOf(editor, editor.state.matches, ([start]) => start, current, direction);
  if (next) moveCursor(editor, cursorOn(editor.text, next));
}

export function search(editor: Editor, query: string) {
  editor.set({ matches: find(editor.text, query) });
  goToMatch(editor, -1, 1);
}

export function currentMatch({ matches, cursor }: Pick<Editor["state"], "matches" | "cursor">): number {
  const here = selectedWords({ cursor })?.[0];
  return matches.findIndex(([start]) => start === here);
}

export const stepMatch = (editor: Editor, direction: Direction) =>
  goToMatch(editor, currentMatch(editor.state), direction);

/** Gives up one thing at a time, the most recent first. */
export function cancel(editor: Editor) {
  const { pending, spanId, suggestionId, showsMenu } = editor.state;
  if (showsMenu) editor.set({ showsMenu: false });
  else if (pending) editor.set({ pending: null, typed: "" });
  else if (spanId || suggestionId) selectSpan(editor, undefined);
  else selectWords(editor, null);
}

/** What the mouse does in the editor's text. */

import type { MouseEvent as Press } from "react";

import type { Span } from "../../../api/types";
import { mark, pick, reshape } from "../../state/actions";
import type { Editor, Suggestion } from "../../state/editor";
import { goToLink, selectSpan, selectWords } from "../../state/moves";
import { idsAt, shownSpans, touching } from "../../state/shown";
import { goToSuggestion, isLink, isOpen } from "../../state/suggestions";
import type { Fragment } from "../../state/text";
import type { Point } from "./measure";
import type { SurfaceHandle } from "./TextSurface";

const SLIP_PIXELS = 4;

const spansAt = (editor: Editor, { offset, isOnText }: Point) =>
  isOnText ? idsAt(shownSpans(editor.state), [offset, offset + 1]) : [];

export function hover(editor: Editor, surface: SurfaceHandle, event: Press) {
  const candidate = spansAt(editor, surface.pointAt(event)).find((id) => id !== editor.state.spanId) ?? null;
  if (candidate !== editor.state.candidate && !event.buttons) editor.set({ candidate });
}

/** Selects from an anchor to the pointer until the button is let go. `done` gets nothing if it never moved. */
function drag(editor: Editor, surface: SurfaceHandle, press: Press, anchor: number, done: (words?: Fragment) => void) {
  const dragging = new AbortController();
  let words: Fragment | undefined;
  function move(event: MouseEvent) {
    if (!words && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLIP_PIXELS) return;
    surface.follow(event);
    const { caret } = surface.pointAt(event);
    words = editor.text.snap([Math.min(anchor, caret), Math.max(anchor, caret)], event.altKey) ?? undefined;
    if (words) selectWords(editor, words);
  }
  function release() {
    dragging.abort();
    done(words);
  }
  addEventListener("mousemove", move, dragging);
  addEventListener("mouseup", release, dragging);
}

function click(editor: Editor, point: Point, clicks: number) {
  const ids = spansAt(editor, point);
  if (ids.length) return pick(editor, ids);
  const isHere = ({ item }: Suggestion) =>
    !isLink(item) && touching([item], [point.offset, point.offset + 1]).length > 0;
  const suggestion = editor.state.suggestions.find((own) => isHere(own) && isOpen(editor, editor.state, own));
  if (suggestion && point.isOnText && !editor.state.pending) {
    goToSuggestion(editor, suggestion.item.id);
    return clicks === 2 ? mark(editor, editor.types.ofSpan(suggestion.item as Span)!) : undefined;
  }
  if (!editor.state.pending) selectSpan(editor, undefined);
  const word = point.isOnText ? editor.text.snap([point.offset, point.offset + 1]) : null;
  selectWords(editor, word);
  if (word && clicks === 2 && editor.offered.spans[0]) mark(editor, editor.offered.spans[0]);
}

export function press(editor: Editor, surface: SurfaceHandle, event: Press) {
  const target = event.target as Element;
  const isOnScrollBar = target === event.currentTarget && event.nativeEvent.offsetX >= target.clientWidth;
  if (event.button !== 0 || isOnScrollBar || target.closest("[role=toolbar]")) return;
  const { link, code, anchor } = target.closest<SVGElement>("[data-link], [data-code], [data-anchor]")?.dataset ?? {};
  const own = editor.state.annotations.links.get(link ?? "");
  if (link) return own ? goToLink(editor, own) : goToSuggestion(editor, link);
  if (code) return pick(editor, [code]);
  const point = surface.pointAt(event);
  drag(editor, surface, event, anchor ? Number(anchor) : point.caret, (words) => {
    if (!words) click(editor, point, event.detail);
    else if (anchor) reshape(editor, "move", words);
    else selectWords(editor, words, editor.offered.spans.length > 0);
  });
}

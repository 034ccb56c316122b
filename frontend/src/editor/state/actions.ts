/** Changing the annotations, starting from what is selected. */

import equal from "fast-deep-equal";

import type { Change, Link, Span, SpanType } from "../../api/types";
import { plural } from "../../format";
import { type Annotations, changesBetween, startOf } from "./annotations";
import { spanCodes } from "./codes";
import * as commands from "./commands";
import { type Editor, type Pending, selectedLink, selectedSpan, selectedWords } from "./editor";
import { currentMatch, goToSpan, selectSpan } from "./moves";
import { idsAt, shownSpans } from "./shown";
import { suggestedSpan } from "./suggestions";
import { type Fragment, overlap } from "./text";

const isAllowed = (editor: Editor, { before, after }: Change) =>
  [before, after].every((item) => !item || editor.mayChange(item));

/** Whether the changes were made. */
function edit(editor: Editor, changes: Change[]): boolean {
  const allowed = changes.every((change) => isAllowed(editor, change));
  if (allowed) editor.session.edit(changes);
  else editor.set({ notice: editor.work.locked_because });
  return allowed;
}

/** A match of half a word stands for the whole word. Any other selection is taken as it is. */
function wordsToMark({ state, text }: Editor): Fragment | null {
  const words = selectedWords(state);
  return words && text.snap(words, !equal(state.matches[currentMatch(state)], words));
}

/** Finishes the link or argument that is waiting for this span, in one edit with whatever made the span. */
function arriveAt(editor: Editor, target: Span, making: Change[] = []) {
  const { pending, annotations } = editor.state;
  const source = selectedSpan(editor.state);
  if (source && source.id !== target.id && pending?.wants === "target") {
    const { link, changes } = commands.drawLink(annotations, source.id, pending.label, target.id);
    edit(editor, [...making, ...changes]);
    selectSpan(editor, target, link);
  } else if (source && pending?.wants === "argument") {
    edit(editor, [...making, ...commands.addArgument(editor.text, source, pending.role, target.id)]);
    selectSpan(editor, source);
  } else {
    edit(editor, making);
    selectSpan(editor, target);
  }
}

/** Of several spans in one place, each pick takes the next. */
export function pick(editor: Editor, ids: readonly string[]) {
  const { spanId, annotations } = editor.state;
  const target = annotations.spans.get(ids[(ids.indexOf(spanId ?? "") + 1) % ids.length] ?? "");
  if (target) arriveAt(editor, target);
}

export function pickAtCursor(editor: Editor) {
  const { state } = editor;
  const ids = state.cursor ? idsAt(shownSpans(state), state.cursor.head) : [];
  pick(editor, state.pending && ids.includes(state.candidate ?? "") ? [state.candidate!] : ids);
}

export function typeCode(editor: Editor, letter: string) {
  const typed = editor.state.typed + letter;
  const codes = [...spanCodes(editor, { ...editor.state, typed })];
  if (codes[0]?.[1] === typed) pick(editor, [codes[0][0]]);
  else editor.set({ typed: codes.length ? typed : "" });
}

/** On the words of the selected span, this changes its type. */
export function mark(editor: Editor, type: SpanType) {
  const [words, span] = [wordsToMark(editor), selectedSpan(editor.state)];
  if (!editor.offered.spans.length) return;
  if (!words) return editor.set({ notice: "Select some words first." });
  if (span && equal(span.fragments[0], words)) {
    if (editor.types.ofSpan(span) !== type) changeSpan(editor, span.id, () => ({ kind: type.kind, type: type.name }));
    return selectSpan(editor, selectedSpan(editor.state));
  }
  const made = commands.markSpan(
    editor.state.annotations,
    editor.text,
    type,
    words,
    suggestedSpan(editor, type, words),
  );
  arriveAt(editor, made.span, made.changes);
}

export function markEverywhere(editor: Editor, type: SpanType) {
  const words = wordsToMark(editor);
  if (!words) return editor.set({ notice: "Select some words first." });
  const changes = commands.markEverywhere(editor.state.annotations, editor.text, type, words);
  edit(editor, changes);
  const here = idsAt([...editor.state.annotations.spans.values()], words);
  selectSpan(editor, editor.state.annotations.spans.get(here[0] ?? ""));
  editor.set({ notice: `Marked ${plural(changes.length, "place")} as ${type.name}.` });
}

/** The parts are worked out from the span as it is now, which a field may not have seen yet. */
export function changeSpan(editor: Editor, id: string, parts: (span: Span) => Partial<Span>) {
  const span = editor.state.annotations.spans.get(id);
  if (span) edit(editor, commands.changeSpan(editor.text, span, parts(span)));
}

export function changeLink(editor: Editor, id: string, parts: (link: Link) => Partial<Link>) {
  const link = editor.state.annotations.links.get(id);
  if (!link) return;
  const after = { ...link, ...parts(link) };
  const twin = commands.twinOf(editor.state.annotations, after);
  const doubles = twin && twin !== commands.twinOf(editor.state.annotations, link);
  if (doubles) editor.set({ notice: "These spans already have such a link." });
  else edit(editor, commands.changeLink(link, after));
}

/** Gives the selected span the selected words: as well as its own, or in place of the parts that they touch. */
export function reshape(editor: Editor, how: "add" | "move", words = wordsToMark(editor)) {
  const span = selectedSpan(editor.state);
  if (!span || !words) return editor.set({ notice: "Select a span, then the words." });
  const untouched = span.fragments.filter((fragment) => !overlap(fragment, words));
  const kept = how === "add" ? span.fragments : untouched.length < span.fragments.length ? untouched : [];
  changeSpan(editor, span.id, () => ({ fragments: commands.joinFragments(editor.text, [...kept, words]) }));
  selectSpan(editor, selectedSpan(editor.state));
}

export function begin(editor: Editor, pending: Pending) {
  if (pending.wants === "span") selectSpan(editor, undefined);
  else if (pending.wants === "label" ? !selectedLink(editor.state) : !selectedSpan(editor.state)) {
    return editor.set({ notice: `Select a ${pending.wants === "label" ? "link" : "span"} first.` });
  }
  const linkId = pending.wants === "label" ? editor.state.linkId : null;
  editor.set({ pending, linkId, typed: "", candidate: null, showsMenu: false, notice: "" });
}

export function chooseLabel(editor: Editor, label: string) {
  const { pending, linkId } = editor.state;
  if (pending?.wants !== "label") return begin(editor, { wants: "target", label });
  changeLink(editor, linkId ?? "", () => ({ label }));
  editor.set({ pending: null });
}

export const reverseLink = (editor: Editor) =>
  changeLink(editor, editor.state.linkId ?? "", ({ source, target }) => ({ source: target, target: source }));

export function removeLink(editor: Editor, link: Link) {
  if (edit(editor, commands.removeLink(link))) editor.set({ linkId: null, pending: null });
}

export function removeSpan(editor: Editor, span: Span) {
  if (edit(editor, commands.removeSpan(editor.state.annotations, editor.text, span))) selectSpan(editor, undefined);
}

export function removeSelected(editor: Editor) {
  const [span, link] = [selectedSpan(editor.state), selectedLink(editor.state)];
  if (link) removeLink(editor, link);
  else if (span) removeSpan(editor, span);
}

/** Goes to what changed, so that nothing is undone out of sight. */
export function travel(editor: Editor, way: "undo" | "redo") {
  const changes = editor.session[way]();
  const change = changes.find(({ item }) => item === "span") ?? changes[0];
  if (!change) return;
  if (change.item === "link") goToSpan(editor, (change.after ?? change.before)!.source, change.after ?? undefined);
  else if (change.after) goToSpan(editor, change.after.id);
  else {
    selectSpan(editor, undefined);
    editor.view.reveal(startOf(change.before!));
  }
}

/** What an earlier stage settled stays as it is now, so a link cannot come back without its spans. */
export function changesToRestore(editor: Editor, earlier: Annotations): Change[] {
  const { annotations } = editor.state;
  const { spans } = editor.offered.spans.length ? earlier : annotations;
  const links = [...earlier.links].filter(([, { source, target }]) => spans.has(source) && spans.has(target));
  return changesBetween(editor.text, annotations, { spans, links: new Map(links) }).filter((change) =>
    isAllowed(editor, change),
  );
}

/** An edit like any other: it is kept in the history, and can be undone. */
export function restore(editor: Editor, earlier: Annotations) {
  edit(editor, changesToRestore(editor, earlier));
  selectSpan(editor, undefined);
}

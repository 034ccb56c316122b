import { IconAlertTriangle, IconCheck, IconEqual } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";

import type { Link } from "../../api/types";
import { shorten } from "../../format";
import { drawLink } from "../state/commands";
import { type Editor, selectedLink, selectedSpan, selectedWords, type State } from "../state/editor";
import { currentSuggestion } from "../state/suggestions";
import { Chain, LinkWords, wordsOf } from "./LinkWords";
import { SuggestionWords, Verdicts } from "./SuggestionWords";
import { useEditorState } from "./useEditor";

/** Says what the next action will do. Its height is fixed, so that it never moves the text. */
export function StatusBar({ editor }: { editor: Editor }) {
  const state = useStore(editor.store);
  return (
    <div className="status-bar" role="status" aria-label="Status" tabIndex={0}>
      {message(editor, state)}
    </div>
  );
}

function message(editor: Editor, state: State): ReactNode {
  const { annotations, pending, candidate, notice } = state;
  const [span, link, words] = [selectedSpan(state), selectedLink(state), selectedWords(state)];
  const quoted = (id: string) => `“${wordsOf({ editor, annotations }, id)}”`;
  const how = "click it, type its letter, or find it with / and press Enter. Esc cancels.";
  if (notice) return notice;
  if (pending?.wants === "label") return "Choose the link's new type. Esc cancels.";
  if (pending?.wants === "span") return `Pick a span: ${how}`;
  if (span && pending?.wants === "argument") return `Pick the ${pending.role} of ${quoted(span.id)}: ${how}`;
  if (span && pending?.wants === "target") {
    if (candidate && candidate !== span.id && annotations.spans.has(candidate)) {
      return <Judged editor={editor} link={drawLink(annotations, span.id, pending.label, candidate).link} />;
    }
    const hint = editor.types.links.find(({ label }) => label === pending.label)?.hint;
    return `${quoted(span.id)} ${hint || pending.label}. Pick the other span: ${how}`;
  }
  if (link) return <Judged editor={editor} link={link} />;
  const suggestion = currentSuggestion(editor, state);
  if (suggestion) {
    return (
      <>
        <b>Suggested:</b> <SuggestionWords {...{ editor, suggestion }} /> <Verdicts editor={editor} />
      </>
    );
  }
  const named = annotations.spans.get(candidate ?? "") ?? span;
  if (named) {
    const next = named === span && editor.offered.links.length ? " Choose a link type to link it." : "";
    return `${named.type} ${quoted(named.id)}.${next}`;
  }
  if (words) return `Selected: “${shorten(editor.text.slice(...words), 80)}”`;
  return `${editor.offered.spans.length ? "Double-click a word to mark it." : "Click a span to see its links."} Press ? for the keys.`;
}

function Judged({ editor, link }: { editor: Editor; link: Link }) {
  const annotations = useEditorState(editor, (state) => state.annotations);
  const verdict = editor.timelineOf(annotations.links).judge(link);
  const [Icon, says] = !verdict
    ? [IconCheck, "fits the other links."]
    : verdict.kind === "implied"
      ? [IconEqual, "is already implied by"]
      : [IconAlertTriangle, "contradicts"];
  return (
    <>
      <span className="verdict" data-verdict={verdict?.kind}>
        <Icon size={16} />
        <LinkWords {...{ editor, annotations, link }} /> <b>{says}</b>
      </span>
      <Chain {...{ editor, annotations }} links={verdict?.chain ?? []} />
    </>
  );
}

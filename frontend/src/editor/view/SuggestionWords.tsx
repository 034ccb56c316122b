import { shorten } from "../../format";
import type { Editor, Suggestion } from "../state/editor";
import { decide, isLink } from "../state/suggestions";
import { KeyButton } from "./KeyButton";
import { LinkWords } from "./LinkWords";

export function SuggestionWords({
  editor,
  suggestion: { item, confidence },
}: {
  editor: Editor;
  suggestion: Suggestion;
}) {
  return (
    <span>
      {isLink(item) ? (
        <LinkWords editor={editor} annotations={editor.state.annotations} link={item} />
      ) : (
        `${item.type} “${shorten(editor.text.quote(item.fragments), 40)}”`
      )}
      , {Math.floor(confidence * 100)}% sure
    </span>
  );
}

export function Verdicts({ editor }: { editor: Editor }) {
  return (
    <>
      <KeyButton shortcut="+" onClick={() => decide(editor, "accept")}>
        Accept
      </KeyButton>
      <KeyButton shortcut="-" onClick={() => decide(editor, "reject")}>
        Reject
      </KeyButton>
    </>
  );
}

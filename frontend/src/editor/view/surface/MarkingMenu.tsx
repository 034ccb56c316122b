import { mark, markEverywhere, reshape } from "../../state/actions";
import { type Editor, selectedSpan, type State } from "../../state/editor";
import { occurrences } from "../../state/search";
import type { Fragment } from "../../state/text";
import { KeyButton } from "../KeyButton";

const SHOWN_TYPES = 4;

interface Props {
  editor: Editor;
  state: State;
  words: Fragment;
  left: number;
  width: number;
}

/** Stands in the space over the selected words, where it covers no text. */
export function MarkingMenu({ editor, state, words, left, width }: Props) {
  const types = editor.offered.spans.slice(0, SHOWN_TYPES);
  const places = occurrences(editor.text, words).length;
  return (
    <foreignObject y={-37} width={width} height={35} className="marking-menu">
      <div>
        <span style={{ flexBasis: left }} />
        <div role="toolbar" aria-label="Mark the selection">
          {types.map((type) => (
            <KeyButton key={type.name} shortcut={type.key} colour={type.colour} onClick={() => mark(editor, type)}>
              {type.name}
            </KeyButton>
          ))}
          {places > 1 && types[0] && (
            <KeyButton shortcut={types[0].key && `⇧${types[0].key}`} onClick={() => markEverywhere(editor, types[0]!)}>
              All {places}
            </KeyButton>
          )}
          {selectedSpan(state) && (
            <>
              <KeyButton shortcut="M" onClick={() => reshape(editor, "move")}>
                Move span here
              </KeyButton>
              <KeyButton shortcut="A" onClick={() => reshape(editor, "add")}>
                Add to span
              </KeyButton>
            </>
          )}
        </div>
      </div>
    </foreignObject>
  );
}

import { chooseLabel, mark } from "../state/actions";
import type { Editor } from "../state/editor";
import { Filter } from "./Filter";
import { Find } from "./Find";
import { KeyButton } from "./KeyButton";
import { useEditorState } from "./useEditor";

export function Palette({ editor }: { editor: Editor }) {
  return (
    <div className="palette">
      {editor.work.may_edit && <TypeButtons editor={editor} />}
      <div className="palette-tools">
        <Find editor={editor} />
        <Filter editor={editor} />
      </div>
    </div>
  );
}

function TypeButtons({ editor }: { editor: Editor }) {
  const active = useEditorState(editor, ({ pending }) => (pending?.wants === "target" ? pending.label : null));
  return (
    <>
      <div role="group" aria-label="Span types">
        {editor.offered.spans.map((type) => (
          <KeyButton key={type.name} shortcut={type.key} colour={type.colour} onClick={() => mark(editor, type)}>
            {type.name}
          </KeyButton>
        ))}
      </div>
      <div role="group" aria-label="Link types">
        {editor.offered.links.map(({ label, key, colour, hint }) => (
          <KeyButton
            key={label}
            shortcut={key}
            colour={colour}
            title={hint && `The selected span ${hint}`}
            aria-pressed={label === active}
            onClick={() => (label === active ? editor.set({ pending: null }) : chooseLabel(editor, label))}
          >
            {label}
          </KeyButton>
        ))}
      </div>
    </>
  );
}

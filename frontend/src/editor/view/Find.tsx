import { TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { type KeyboardEvent, useState } from "react";

import { count } from "../../format";
import { pickAtCursor } from "../state/actions";
import { type Editor, isPicking } from "../state/editor";
import { currentMatch, search, stepMatch } from "../state/moves";
import { useEditorState } from "./useEditor";

export function Find({ editor }: { editor: Editor }) {
  const [query, setQuery] = useState("");
  const [current, total] = useEditorState(editor, (state) => [currentMatch(state), state.matches.length] as const);

  function press(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(key) || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (key !== "Enter" || !isPicking(editor.state)) return stepMatch(editor, key === "ArrowUp" || shiftKey ? -1 : 1);
    editor.view.focus("text");
    if (current >= 0) pickAtCursor(editor);
  }

  return (
    <TextInput
      size="xs"
      w={190}
      data-part="find"
      aria-label="Find"
      placeholder="Find  /"
      value={query}
      leftSection={<IconSearch size={14} />}
      rightSectionWidth={query ? 74 : 0}
      rightSection={
        <output aria-label="Matches">
          {query.trim() && (total ? `${current < 0 ? "" : `${current + 1} of `}${count(total)}` : "None")}
        </output>
      }
      onFocus={({ target }) => target.select()}
      onKeyDown={press}
      onChange={({ target }) => {
        setQuery(target.value);
        search(editor, target.value);
      }}
    />
  );
}

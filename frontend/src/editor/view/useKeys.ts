import { useEffect } from "react";

import { type Editor, selectedWords } from "../state/editor";
import { actionFor, keyName } from "../state/keys";

const FIELDS = "input:not([type=checkbox]), textarea, select";
// These have their own use for Enter and the arrows.
const CONTROLS = "button, a, input, summary, aside";

export function useKeys(editor: Editor) {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const [target, name] = [event.target as Element, keyName(event)];
      if (event.defaultPrevented || event.isComposing || target.closest("[role=dialog], [role=menu]")) return;
      if (name === "Esc" && target.closest(CONTROLS)) editor.view.focus("text");
      if (target.matches(FIELDS)) return;
      if (target.closest(CONTROLS) && /^(Enter|Arrow|Page|Home|End)/.test(event.key) && !name.startsWith("Ctrl"))
        return;
      const action = actionFor(editor, name);
      if (!action) return;
      event.preventDefault();
      editor.view.focus("text");
      action();
    }
    function copy(event: ClipboardEvent) {
      const words = selectedWords(editor.state);
      if (!words || !document.activeElement?.matches(".surface-pane")) return;
      event.clipboardData?.setData("text/plain", editor.text.slice(...words));
      event.preventDefault();
    }
    const listening = new AbortController();
    addEventListener("keydown", press, listening);
    addEventListener("copy", copy, listening);
    return () => listening.abort();
  }, [editor]);
}

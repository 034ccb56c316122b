import { Button, Group, Kbd, Paper } from "@mantine/core";
import { useHotkeys, useWindowEvent } from "@mantine/hooks";
import { type RefObject, useEffect, useState } from "react";

import { moveSpan } from "../state/commands";
import type { Fragment } from "../state/text";
import type { Editor } from "./useEditor";

interface Draft {
  fragment: Fragment;
  left: number;
  top: number;
}

const MENU_WIDTH = 300;

/** The selection's UTF-16 offsets in an element's text, clipped to that element. */
function selectedUnits(element: HTMLElement, range: Range): Fragment {
  const upTo = (node: Node, offset: number) => {
    const prefix = document.createRange();
    prefix.selectNodeContents(element);
    if (prefix.comparePoint(node, offset) <= 0) prefix.setEnd(node, offset);
    return prefix.toString().length;
  };
  return [upTo(range.startContainer, range.startOffset), upTo(range.endContainer, range.endOffset)];
}

/** Appears under selected words, and offers to mark them. */
export function MarkingMenu({ editor, textRef }: { editor: Editor; textRef: RefObject<HTMLDivElement | null> }) {
  const { text, selected, work } = editor;
  const [draft, setDraft] = useState<Draft>();

  useWindowEvent("mouseup", (event) => {
    const [element, selection] = [textRef.current, getSelection()];
    if (!element || !selection || selection.isCollapsed || (event.target as Element).closest?.("button")) return;
    const range = selection.getRangeAt(0);
    const [start, end] = selectedUnits(element, range);
    const fragment = text.snap([text.fromUnits(start), text.fromUnits(end)], event.altKey);
    const [box, origin] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
    const left = Math.max(0, Math.min(box.left - origin.left, origin.width - MENU_WIDTH));
    setDraft(fragment ? { fragment, left, top: box.bottom - origin.top + 6 } : undefined);
  });

  useEffect(() => {
    const closeIfCollapsed = () => getSelection()?.isCollapsed && setDraft(undefined);
    document.addEventListener("selectionchange", closeIfCollapsed);
    return () => document.removeEventListener("selectionchange", closeIfCollapsed);
  }, []);

  const withDraft = (action: (fragment: Fragment) => void) => () => {
    if (draft) action(draft.fragment);
    getSelection()?.removeAllRanges();
    setDraft(undefined);
  };
  const types = work.types.span_types.map((type) => ({
    ...type,
    mark: withDraft((words) => editor.mark(type, words)),
  }));
  useHotkeys([...types.map(({ key, mark }): [string, () => void] => [key, mark]), ["Escape", withDraft(() => {})]]);

  if (!draft) return null;
  const [start, end] = draft.fragment;
  const movable = selected?.fragments.some(([a, b]) => a < end && start < b) ? selected : undefined;
  return (
    <Paper
      role="toolbar"
      aria-label="Mark the selection"
      pos="absolute"
      left={draft.left}
      top={draft.top}
      p={4}
      shadow="md"
      ff="text"
      style={{ zIndex: 2, userSelect: "none" }}
      onMouseDown={(event) => event.preventDefault()}
    >
      <Group gap={4} wrap="nowrap">
        {types.map(({ name, kind, key, mark }) => (
          <Button
            key={name}
            size="xs"
            variant="light"
            color={kind === "time" ? "green" : "indigo"}
            rightSection={<Kbd size="xs">{key.toUpperCase()}</Kbd>}
            onClick={mark}
          >
            {name}
          </Button>
        ))}
        {movable && (
          <Button
            size="xs"
            variant="default"
            onClick={withDraft((words) => editor.session.edit(moveSpan(text, movable, words)))}
          >
            Move edges here
          </Button>
        )}
      </Group>
    </Paper>
  );
}

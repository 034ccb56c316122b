import { Button, Checkbox, Group, Popover, Stack, Text } from "@mantine/core";
import { IconFilter } from "@tabler/icons-react";
import { groups } from "d3-array";

import type { Link, Span } from "../../api/types";
import { count } from "../../format";
import type { Editor } from "../state/editor";
import { selectSpan } from "../state/moves";
import { filterKey } from "../state/types";
import { useEditorState } from "./useEditor";

export function Filter({ editor }: { editor: Editor }) {
  const hidden = useEditorState(editor, ({ hidden }) => hidden.size);
  return (
    <Popover position="bottom-end" shadow="md" trapFocus onClose={() => editor.view.focus("text")}>
      <Popover.Target>
        <Button
          size="xs"
          variant={hidden ? "filled" : "default"}
          data-part="filter"
          leftSection={<IconFilter size={14} />}
        >
          {hidden ? `${hidden} hidden` : "Filter"}
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah="70vh" style={{ overflow: "auto" }}>
        <Choices editor={editor} />
      </Popover.Dropdown>
    </Popover>
  );
}

function Choices({ editor }: { editor: Editor }) {
  const { annotations, hidden } = useEditorState(editor, ({ annotations, hidden }) => ({ annotations, hidden }));
  function hide(keys: Iterable<string>) {
    selectSpan(editor, undefined);
    editor.set({ hidden: new Set(keys) });
  }
  const column = (title: string, items: Iterable<Span | Link>) => (
    <Stack gap={8} miw={130}>
      <Text size="xs" fw={600} c="dimmed">
        {title}
      </Text>
      {groups(items, filterKey).map(([key, [first, ...more]]) => (
        <Checkbox
          key={key}
          size="xs"
          label={`${"type" in first! ? first.type : first!.label} (${count(more.length + 1)})`}
          checked={!hidden.has(key)}
          onChange={() => hide(hidden.has(key) ? [...hidden].filter((other) => other !== key) : [...hidden, key])}
        />
      ))}
    </Stack>
  );
  return (
    <Stack>
      <Group align="start">
        {column("Spans", annotations.spans.values())}
        {column("Links", annotations.links.values())}
      </Group>
      <Button size="xs" variant="default" onClick={() => hide([])}>
        Show everything
      </Button>
    </Stack>
  );
}

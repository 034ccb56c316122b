import { ActionIcon, Group, List, NativeSelect, Stack, Text, Title } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { memo, useDeferredValue } from "react";

import type { Span } from "../../../api/types";
import { Quote } from "../../../components/Quote";
import { plural, shorten } from "../../../format";
import { changeSpan, removeSpan } from "../../state/actions";
import { unlinkedEvents } from "../../state/annotations";
import type { Editor, State } from "../../state/editor";
import { stepUnlinked } from "../../state/moves";
import { isDense } from "../../state/shown";
import { KeyButton } from "../KeyButton";
import { useEditorState } from "../useEditor";
import { Contradictions } from "./Contradictions";
import { LinkCards } from "./LinkCards";
import { Provenance } from "./Provenance";
import { SpanFields } from "./SpanFields";

export type Chosen = Pick<State, "annotations" | "hidden" | "spanId" | "linkId">;

/** Drawn after the text, so that a key press never waits for it. */
export function Details({ editor }: { editor: Editor }) {
  const chosen = useDeferredValue(
    useEditorState(editor, ({ annotations, hidden, spanId, linkId }) => ({ annotations, hidden, spanId, linkId })),
    null,
  );
  return chosen && <Content editor={editor} chosen={chosen} />;
}

const Content = memo(function Content({ editor, chosen }: { editor: Editor; chosen: Chosen }) {
  const span = chosen.annotations.spans.get(chosen.spanId ?? "");
  if (!span) return <Summary editor={editor} chosen={chosen} />;
  return (
    <Stack p="md">
      <Heading editor={editor} span={span} />
      <SpanFields editor={editor} annotations={chosen.annotations} span={span} />
      {editor.work.stage !== "spans" && <LinkCards key={span.id} editor={editor} chosen={chosen} span={span} />}
    </Stack>
  );
});

function Heading({ editor, span }: { editor: Editor; span: Span }) {
  const { text, types } = editor;
  function retype(name: string) {
    const type = types.spans.find((known) => known.name === name);
    if (type) changeSpan(editor, span.id, () => ({ kind: type.kind, type: name }));
  }
  return (
    <Stack gap={6}>
      <Group wrap="nowrap" gap={6}>
        <Title order={2} flex={1} lineClamp={1} ff="var(--reading-font)">
          {shorten(text.quote(span.fragments), 60)}
        </Title>
        <NativeSelect
          size="xs"
          aria-label="Span type"
          disabled={!editor.mayChange(span)}
          value={span.type}
          data={[...new Set([...types.spans.map(({ name }) => name), span.type])]}
          onChange={({ target }) => retype(target.value)}
        />
        {editor.mayChange(span) && (
          <ActionIcon variant="default" size={30} aria-label="Remove span" onClick={() => removeSpan(editor, span)}>
            <IconTrash size={16} />
          </ActionIcon>
        )}
      </Group>
      <Quote excerpt={text.excerpt(span.fragments)} />
      <Provenance editor={editor} item={span} />
    </Stack>
  );
}

function Summary({ editor, chosen }: { editor: Editor; chosen: Chosen }) {
  const { annotations } = chosen;
  const spans = [...annotations.spans.values()];
  const ofKind = (kind: string) => spans.filter((span) => span.kind === kind).length;
  const unlinked = unlinkedEvents(annotations).length;
  return (
    <Stack p="md">
      <Text size="sm" fw={600}>
        {plural(ofKind("event"), "event")}, {plural(ofKind("time"), "time")}, {plural(annotations.links.size, "link")}
      </Text>
      <Contradictions editor={editor} annotations={annotations} />
      {unlinked > 0 && editor.work.stage !== "spans" && (
        <Group justify="space-between">
          <Text size="sm">{plural(unlinked, "event")} with no link</Text>
          <KeyButton shortcut="U" onClick={() => stepUnlinked(editor, 1)}>
            Go to the next
          </KeyButton>
        </Group>
      )}
      {isDense(chosen) && (
        <Text size="sm" c="dimmed">
          This document is densely linked, so only links between neighbours are drawn. Select a span to see how every
          other stands to it, or open the graph.
        </Text>
      )}
      {editor.work.may_edit && (
        <div>
          <Title order={2} size="h3" mb="xs">
            How to annotate
          </Title>
          <List size="sm" type="ordered" spacing={6}>
            {editor.offered.spans.length > 0 && (
              <List.Item>Double-click a word to mark it, or select words and choose a type.</List.Item>
            )}
            {editor.offered.links.length > 0 && (
              <List.Item>To link, pick a span, choose a link type, and pick the other span.</List.Item>
            )}
            {editor.work.locked_because && <List.Item>{editor.work.locked_because}</List.Item>}
            <List.Item>Submit when the document is done. Every edit is saved as you make it.</List.Item>
          </List>
        </div>
      )}
    </Stack>
  );
}

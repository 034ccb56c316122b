import {
  ActionIcon,
  Alert,
  Button,
  CloseButton,
  Group,
  Kbd,
  List,
  Paper,
  SegmentedControl,
  SimpleGrid,
  Stack,
  Text,
  Title,
  Tooltip,
} from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";

import type { Span } from "../../api/types";
import { plural, shorten } from "../../format";
import { linksOf } from "../state/annotations";
import { retypeSpan } from "../state/commands";
import { linkColour } from "./colours";
import { MAX_DRAWN_LINKS } from "./LinkLayer";
import { LinkList } from "./LinkList";
import type { Editor } from "./useEditor";

export function Inspector({ editor }: { editor: Editor }) {
  return editor.selected ? <SpanPanel editor={editor} span={editor.selected} /> : <Overview editor={editor} />;
}

function Overview({ editor }: { editor: Editor }) {
  const { spans, links } = editor.annotations;
  const ofKind = (kind: string) => [...spans.values()].filter((span) => span.kind === kind).length;
  return (
    <Stack>
      {editor.work.may_edit && (
        <Paper p="md">
          <Title order={2} size="h3" mb="xs">
            How to annotate
          </Title>
          <List size="sm" type="ordered" spacing={6}>
            <List.Item>
              Select or double-click words. Press <Kbd size="xs">E</Kbd> for an event or <Kbd size="xs">T</Kbd> for a
              time.
            </List.Item>
            <List.Item>
              To link, click a span, choose a type (<Kbd size="xs">1</Kbd> to <Kbd size="xs">9</Kbd>), and click the
              other span.
            </List.Item>
            <List.Item>Submit when the document is done. Every edit is saved as you make it.</List.Item>
          </List>
        </Paper>
      )}
      <Text size="sm" fw={600}>
        {plural(ofKind("event"), "event")}, {plural(ofKind("time"), "time")}, {plural(links.size, "link")}
      </Text>
      {links.size > MAX_DRAWN_LINKS ? (
        <Text size="sm" c="dimmed">
          This document is densely linked. Click a span to see its links.
        </Text>
      ) : (
        <LinkList editor={editor} links={[...links.values()]} />
      )}
    </Stack>
  );
}

function SpanPanel({ editor, span }: { editor: Editor; span: Span }) {
  const { work, text, session, annotations } = editor;
  const words = shorten(text.quote(span.fragments), 60);
  const links = linksOf(annotations, span.id);
  const details = [
    ...Object.entries(span.attributes).map(([name, value]) => (value === true ? name : `${name}: ${value}`)),
    ...span.arguments.map(
      ({ role, target }) => `${role}: ${text.quote(annotations.spans.get(target)?.fragments ?? [])}`,
    ),
    ...(span.note ? [span.note] : []),
  ];
  return (
    <Stack>
      <Paper p="md">
        <Group justify="space-between" wrap="nowrap" align="start">
          <Title order={2} ff="var(--reading-font)">
            {words}
          </Title>
          <CloseButton aria-label="Deselect" onClick={() => editor.select()} />
        </Group>
        <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
          {[span.type, ...details].join(" · ")}
        </Text>
        {work.may_edit && (
          <Group justify="space-between" mt="sm">
            <SegmentedControl
              size="xs"
              aria-label="Span type"
              value={span.kind}
              data={work.types.span_types.map(({ kind, name }) => ({ value: kind, label: name }))}
              onChange={(kind) =>
                session.edit(
                  retypeSpan(
                    text,
                    span,
                    work.types.span_types.find((type) => type.kind === kind)!,
                  ),
                )
              }
            />
            <Tooltip label="Remove it and its links (Delete)">
              <ActionIcon variant="light" color="red" aria-label="Remove span" onClick={editor.removeSelected}>
                <IconTrash size={16} />
              </ActionIcon>
            </Tooltip>
          </Group>
        )}
      </Paper>
      {work.may_edit && <LinkPalette editor={editor} words={words} />}
      <Text size="sm" fw={600}>
        {links.length ? plural(links.length, "link") : "No links yet"}
      </Text>
      <LinkList editor={editor} links={links} />
    </Stack>
  );
}

function LinkPalette({ editor, words }: { editor: Editor; words: string }) {
  const types = editor.work.types.link_types;
  const active = types.find(({ label }) => label === editor.linking);
  return (
    <Stack gap="xs">
      <Text size="sm" fw={600}>
        Draw a link
      </Text>
      <SimpleGrid cols={3} spacing={6} verticalSpacing={6}>
        {types.map(({ label, meaning, key, hint }) => (
          <Button
            key={label}
            size="xs"
            px={6}
            justify="start"
            title={`“${words}” ${hint}`}
            color={linkColour(meaning)}
            variant={label === active?.label ? "filled" : "default"}
            c={label === active?.label ? undefined : linkColour(meaning)}
            aria-pressed={label === active?.label}
            leftSection={<Kbd size="xs">{key}</Kbd>}
            styles={{ section: { marginRight: 6 } }}
            onClick={() => editor.startLink(label === active?.label ? undefined : label)}
          >
            {label}
          </Button>
        ))}
      </SimpleGrid>
      {active && (
        <Alert p="xs" role="status">
          Now click the other span: “{words}” {active.hint}. <Kbd size="xs">Esc</Kbd> cancels.
        </Alert>
      )}
    </Stack>
  );
}

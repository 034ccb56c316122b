import { Button, FocusTrap, Group, Kbd, NativeSelect, Paper, Stack, Text } from "@mantine/core";
import { getHotkeyHandler, type HotkeyItem } from "@mantine/hooks";
import { type ReactNode, useState } from "react";

import type { Schemas } from "../api/types";
import { Quote } from "../components/Quote";
import { type Fragment, hull, type IndexedText } from "../editor/state/text";
import { layerOf } from "../editor/state/types";
import { describe } from "./DifferenceCard";
import type { Choice, Item, Review } from "./review";

interface Props {
  item: Item;
  adjudication: Schemas["Adjudication"];
  review: Review;
  text: IndexedText;
  onSave: (choice: Choice) => void;
  onCancel: () => void;
}

export const WritingCard = (props: Props) => (props.item.ends.length ? <NewLink {...props} /> : <NewSpan {...props} />);

function NewSpan({ item, adjudication, review, text, onSave, onCancel }: Props) {
  const span = review.span(item.id);
  const [type, setType] = useState(span.type);
  const [fragments, setFragments] = useState(span.fragments);
  const kinds = new Map([
    ...adjudication.types.span_types.map(({ name, kind }) => [name, kind] as const),
    [span.type, span.kind],
  ]);

  function move(edge: 0 | 1, by: 1 | -1) {
    const [moved, index] = [fragments.map((part): Fragment => [...part]), edge ? fragments.length - 1 : 0];
    const from = hull(fragments)[edge];
    const grows = by === (edge ? 1 : -1);
    const passed = text.token(from, by);
    const token = grows ? passed : passed && text.token(passed[by > 0 ? 1 : 0], by);
    if (!token) return;
    moved[index]![edge] = token[edge];
    if (moved[index]![0] < moved[index]![1]) setFragments(moved);
  }
  const moves: [string, string, string, () => void][] = [
    ["Start earlier", "shift+ArrowLeft", "⇧←", () => move(0, -1)],
    ["Start later", "shift+ArrowRight", "⇧→", () => move(0, 1)],
    ["End earlier", "ArrowLeft", "←", () => move(1, -1)],
    ["End later", "ArrowRight", "→", () => move(1, 1)],
  ];
  return (
    <Frame
      keys={moves.map(([, key, , act]) => [key, act])}
      onSave={() => onSave({ kind: kinds.get(type)!, type, fragments })}
      onCancel={onCancel}
    >
      <Quote excerpt={text.excerpt(fragments)} />
      <NativeSelect
        label="Type"
        data-autofocus
        value={type}
        data={[...kinds.keys()]}
        onChange={({ target }) => setType(target.value)}
      />
      <Group gap={6} grow>
        {moves.map(([label, , shown, act]) => (
          <Button key={label} size="xs" h={44} px={4} variant="default" aria-label={label} onClick={act}>
            <div>
              {label}
              <br />
              {shown}
            </div>
          </Button>
        ))}
      </Group>
    </Frame>
  );
}

function NewLink({ item, adjudication: { types, layers }, review, text, onSave, onCancel }: Props) {
  const drawn = (review.chosen(item) ?? item.versions[0]!).links[0]!;
  const [label, setLabel] = useState(drawn.label);
  const [backwards, setBackwards] = useState(drawn.source !== item.ends[0]);
  const offered = types.link_types.filter(({ meaning }) => layers.includes(layerOf(meaning)));
  const [source, target] = (backwards ? item.ends.toReversed() : item.ends) as [string, string];
  const turn = () => setBackwards(!backwards);
  const keys = offered.filter(({ key }) => key).map((type): HotkeyItem => [type.key, () => setLabel(type.label)]);
  return (
    <Frame keys={[["x", turn], ...keys]} onSave={() => onSave({ label, backwards })} onCancel={onCancel}>
      {item.ends.map((end) => (
        <Quote key={end} excerpt={text.excerpt(review.span(end).fragments)} />
      ))}
      <Text fw={600}>{describe({ span: null, links: [{ ...drawn, label, source, target }] }, review, text)}</Text>
      <Group align="end" gap="xs">
        <NativeSelect
          label="Type"
          flex={1}
          data-autofocus
          value={label}
          data={[...new Set([...offered.map((type) => type.label), drawn.label])]}
          onChange={({ target: field }) => setLabel(field.value)}
        />
        <Button variant="default" rightSection={<Kbd size="xs">X</Kbd>} onClick={turn}>
          Turn round
        </Button>
      </Group>
    </Frame>
  );
}

function Frame({
  keys,
  onSave,
  onCancel,
  children,
}: {
  keys: HotkeyItem[];
  onSave: () => void;
  onCancel: () => void;
  children: ReactNode;
}) {
  const everywhere = getHotkeyHandler([...keys, ["Escape", onCancel]]);
  const inFields = getHotkeyHandler([["Enter", onSave]]);
  return (
    <FocusTrap>
      <Paper
        p="md"
        shadow="xs"
        role="group"
        aria-label="Your own answer"
        onKeyDown={(event) => {
          everywhere(event);
          if (event.target instanceof HTMLSelectElement) inFields(event);
        }}
      >
        <Stack gap="sm">
          <Text fw={650}>Your own answer</Text>
          {children}
          <Group justify="end" gap="xs">
            <Button size="xs" variant="default" onClick={onCancel}>
              Cancel
            </Button>
            <Button size="xs" title="Enter" onClick={onSave}>
              Use this
            </Button>
          </Group>
        </Stack>
      </Paper>
    </FocusTrap>
  );
}

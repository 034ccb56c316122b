import { ActionIcon, Button, Group, NativeSelect, Paper, Stack, Table, Text, TextInput, Title } from "@mantine/core";
import { IconArrowUp, IconPlus, IconTrash } from "@tabler/icons-react";
import { sum } from "d3-array";
import { Fragment, type ReactNode, useState } from "react";

import type { LinkType, SpanType } from "../../api/types";
import { capitalise, count, plural } from "../../format";
import { AttributeRows } from "./AttributeRows";
import { type Entry, entryOf, nameOf, sameName } from "./schemaDraft";

interface Props<Type> {
  noun: "span" | "link";
  heads: string[];
  entries: Entry<Type>[];
  freeKeys: string[];
  /** Each name that annotations have, as the type that it would be. */
  used: { type: Type; count: number }[];
  blank: Type;
  rename: (name: string) => Partial<Type>;
  cells: (type: Type, set: (parts: Partial<Type>) => void) => ReactNode;
  onChange: (entries: Entry<Type>[]) => void;
}

export function TypeTable<Type extends SpanType | LinkType>({
  noun,
  heads,
  entries,
  freeKeys,
  used,
  blank,
  rename,
  cells,
  onChange,
}: Props<Type>) {
  const [unfolded, setUnfolded] = useState<number>();
  const usesOf = ({ sources, type }: Entry<Type>) =>
    used.filter((use) => [...sources, nameOf(type)].some((name) => sameName(name, nameOf(use.type))));
  const covered = new Set(entries.flatMap(usesOf));
  const unlisted = used.filter((use) => !covered.has(use));
  const update = (id: number, parts: (entry: Entry<Type>) => Partial<Entry<Type>>) =>
    onChange(entries.map((entry) => (entry.id === id ? { ...entry, ...parts(entry) } : entry)));
  return (
    <Paper p="md" role="group" aria-label={`${capitalise(noun)} types`}>
      <Stack gap="xs" align="start">
        <Title order={3}>{capitalise(noun)} types</Title>
        <Table verticalSpacing={4} horizontalSpacing={4} withRowBorders={false}>
          <Table.Thead>
            <Table.Tr>
              {["Colour", "Name", "Key", ...heads, "Attributes", "In use"].map((head) => (
                <Table.Th key={head}>{head}</Table.Th>
              ))}
              <Table.Th aria-label="Actions" />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {entries.map((entry, index) => {
              const { id, type } = entry;
              const set = (parts: Partial<Type> | Partial<Pick<SpanType, "key" | "colour" | "attributes">>) =>
                update(id, () => ({ type: { ...type, ...parts } }));
              return (
                <Fragment key={id}>
                  <Table.Tr aria-label={nameOf(type) || "New type"}>
                    <Table.Td w={52}>
                      <input
                        type="color"
                        className="swatch"
                        aria-label="Colour"
                        value={type.colour}
                        onChange={({ target }) => set({ colour: target.value })}
                      />
                    </Table.Td>
                    <Table.Td w={170}>
                      <TextInput
                        size="xs"
                        aria-label="Name"
                        maxLength={100}
                        autoFocus={!nameOf(type)}
                        error={!nameOf(type).trim()}
                        value={nameOf(type)}
                        onChange={({ target }) => set(rename(target.value))}
                      />
                    </Table.Td>
                    <Table.Td w={84}>
                      <NativeSelect
                        size="xs"
                        aria-label="Key"
                        value={type.key}
                        data={[...new Set(["", type.key, ...freeKeys])].map((value) => ({
                          value,
                          label: value.toUpperCase() || "None",
                        }))}
                        onChange={({ target }) => set({ key: target.value })}
                      />
                    </Table.Td>
                    {cells(type, set)}
                    <Table.Td w={112}>
                      <Button
                        size="xs"
                        fullWidth
                        variant={unfolded === id ? "filled" : "default"}
                        aria-expanded={unfolded === id}
                        onClick={() => setUnfolded(unfolded === id ? undefined : id)}
                      >
                        {plural(type.attributes.length, "attribute")}
                      </Button>
                    </Table.Td>
                    <Table.Td w={64} c="dimmed">
                      {count(sum(usesOf(entry), (use) => use.count))}
                    </Table.Td>
                    <Table.Td w={72}>
                      <Group gap={2} wrap="nowrap">
                        <ActionIcon
                          variant="subtle"
                          color="gray"
                          aria-label="Move up"
                          style={{ visibility: index ? undefined : "hidden" }}
                          onClick={() => onChange(entries.toSpliced(index - 1, 2, entry, entries[index - 1]!))}
                        >
                          <IconArrowUp size={16} />
                        </ActionIcon>
                        <ActionIcon
                          variant="subtle"
                          color="red"
                          aria-label="Remove"
                          onClick={() => onChange(entries.toSpliced(index, 1))}
                        >
                          <IconTrash size={16} />
                        </ActionIcon>
                      </Group>
                    </Table.Td>
                  </Table.Tr>
                  {unfolded === id && (
                    <Table.Tr>
                      <Table.Td />
                      <Table.Td colSpan={7}>
                        <AttributeRows attributes={type.attributes} onChange={(attributes) => set({ attributes })} />
                      </Table.Td>
                    </Table.Tr>
                  )}
                </Fragment>
              );
            })}
          </Table.Tbody>
        </Table>
        <Button
          size="xs"
          variant="default"
          leftSection={<IconPlus size={14} />}
          onClick={() => onChange([...entries, entryOf(blank)])}
        >
          Add a {noun} type
        </Button>
        {unlisted.length > 0 && (
          <Text size="sm" mt="xs" fw={600}>
            In use, but not in the schema. They stay as they are unless you add or move them.
          </Text>
        )}
        {unlisted.map((use, index) => {
          const name = nameOf(use.type);
          return (
            <Group key={index} gap="xs" role="group" aria-label={`Unlisted ${name}`}>
              <Text size="sm" w={330} truncate>
                <b>{name}</b> · {plural(use.count, noun)} {"meaning" in use.type && `· means “${use.type.meaning}”`}
              </Text>
              <Button size="xs" variant="default" onClick={() => onChange([...entries, entryOf(use.type)])}>
                Add to the schema
              </Button>
              <NativeSelect
                size="xs"
                aria-label="Move to"
                value=""
                data={[
                  { value: "", label: "Move them to…" },
                  ...entries.map(({ id, type }) => ({ value: String(id), label: nameOf(type) })),
                ]}
                onChange={({ target }) =>
                  update(Number(target.value), ({ sources }) => ({ sources: [...sources, name] }))
                }
              />
            </Group>
          );
        })}
      </Stack>
    </Paper>
  );
}

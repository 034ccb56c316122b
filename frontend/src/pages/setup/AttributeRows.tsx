import { Button, CloseButton, Group, Paper, Stack, TagsInput, TextInput } from "@mantine/core";

import type { Schemas } from "../../api/types";

type Attribute = Schemas["Attribute"];

export function AttributeRows({
  attributes,
  onChange,
}: {
  attributes: Attribute[];
  onChange: (all: Attribute[]) => void;
}) {
  return (
    <Paper p="xs" bg="var(--backdrop)">
      <Stack gap={6}>
        {attributes.map((attribute, index) => {
          const set = (parts: Partial<Attribute>) => onChange(attributes.with(index, { ...attribute, ...parts }));
          return (
            <Group key={index} gap={6} wrap="nowrap">
              <TextInput
                size="xs"
                aria-label="Attribute"
                placeholder="Name"
                error={!attribute.name.trim()}
                value={attribute.name}
                onChange={({ target }) => set({ name: target.value })}
              />
              <TagsInput
                size="xs"
                flex={1}
                aria-label="Values"
                placeholder={attribute.values.length ? "" : "Values to suggest, or none for free text"}
                value={attribute.values}
                onChange={(values) => set({ values })}
              />
              <TextInput
                size="xs"
                aria-label="Example"
                placeholder="Example"
                value={attribute.hint}
                onChange={({ target }) => set({ hint: target.value })}
              />
              <CloseButton
                aria-label={`Remove ${attribute.name}`}
                onClick={() => onChange(attributes.toSpliced(index, 1))}
              />
            </Group>
          );
        })}
        <Group>
          <Button
            size="compact-xs"
            variant="subtle"
            onClick={() => onChange([...attributes, { name: "", values: [], hint: "" }])}
          >
            Add an attribute
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}

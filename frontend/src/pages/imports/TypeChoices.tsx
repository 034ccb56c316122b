import { NativeSelect, Paper, SimpleGrid, Spoiler, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

import type { Meaning, Schemas, SpanType } from "../../api/types";
import { Choices } from "../../components/Choices";
import { listed, plural, shorten } from "../../format";
import { KINDS, MEANING_CHOICES } from "../meanings";
import type { ImportChoices } from "./choices";

interface Props {
  upload: Schemas["ImportDetail"];
  preview: Schemas["Preview"];
  choices: ImportChoices;
  choose: (changed: Partial<ImportChoices>) => void;
}

export function TypeChoices({ upload, preview, choices, choose }: Props) {
  const [labels, added] = [Object.entries(upload.unknown_labels), upload.new_types];
  if (!preview.types && !labels.length && !upload.unknown_types.length) return null;
  const meanings = new Map(Object.entries(choices.meanings));
  const kinds = new Map(Object.entries(choices.kinds));
  return (
    <Paper p="md">
      <Stack>
        <Title order={3}>Types and meanings</Title>
        {preview.types && (
          <Choices
            label="The files bring a schema"
            value={choices.types}
            onChange={(types) => choose({ types })}
            choices={[
              {
                value: "add",
                label: "Add it to the project’s",
                description: added.length ? shorten(`New: ${listed(added)}`, 240) : "It has no new types.",
              },
              { value: "replace", label: "Use it in place of the project’s, with its colours and keys" },
              { value: "keep", label: "Keep the project’s as it is" },
            ]}
          />
        )}
        {labels.length > 0 && (
          <Selects about="These link labels are unknown. They are kept, but order no events unless you say what “a → b” means.">
            {labels.map(([label, links]) => (
              <NativeSelect
                key={label}
                label={`${label} (${plural(links, "link")})`}
                value={meanings.get(label) ?? "none"}
                data={MEANING_CHOICES}
                onChange={({ target }) =>
                  choose({ meanings: { ...choices.meanings, [label]: target.value as Meaning } })
                }
              />
            ))}
          </Selects>
        )}
        {upload.unknown_types.length > 0 && (
          <Selects about="The files do not say whether these span types are events or times. Only those enter graphs.">
            {upload.unknown_types.map(({ name, count }) => (
              <NativeSelect
                key={name}
                label={`${name} (${plural(count, "span")})`}
                value={kinds.get(name) ?? "other"}
                data={Object.entries(KINDS).map(([value, label]) => ({ value, label }))}
                onChange={({ target }) =>
                  choose({ kinds: { ...choices.kinds, [name]: target.value as SpanType["kind"] } })
                }
              />
            ))}
          </Selects>
        )}
      </Stack>
    </Paper>
  );
}

function Selects({ about, children }: { about: string; children: ReactNode }) {
  return (
    <div>
      <Text size="sm" c="dimmed" mb="xs">
        {about}
      </Text>
      <Spoiler maxHeight={220} showLabel="Show all" hideLabel="Show fewer">
        <SimpleGrid cols={{ sm: 2, md: 4 }}>{children}</SimpleGrid>
      </Spoiler>
    </div>
  );
}

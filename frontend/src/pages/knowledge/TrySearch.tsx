import {
  Badge,
  Button,
  Group,
  NativeSelect,
  Paper,
  SimpleGrid,
  Stack,
  Table,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Empty, Loaded } from "../../components/States";
import { NONE } from "../../format";

const PARTS = [
  { name: "subject", label: "Subject", example: "He" },
  { name: "verb", label: "Verb", example: "received" },
  { name: "object", label: "Object", example: "an urgent call" },
  { name: "indirect", label: "Indirect object", example: "from home" },
] as const;

type Parts = Record<(typeof PARTS)[number]["name"], string>;

export function TrySearch({ bases }: { bases: Schemas["KnowledgeListing"][] }) {
  const [chosen, choose] = useState("");
  const [typed, setTyped] = useState<Parts>({ subject: "", verb: "", object: "", indirect: "" });
  const [asked, ask] = useState<Parts>();
  const base = bases.find(({ id }) => String(id) === chosen) ?? bases[0];
  if (!base) {
    return (
      <Paper>
        <Empty icon={IconSearch} title="Nothing to search yet">
          Once a knowledge base is indexed, you can see here what a model would retrieve from it.
        </Empty>
      </Paper>
    );
  }
  return (
    <Paper p="md">
      <Stack>
        <Title order={3}>Try a search</Title>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            ask(typed);
          }}
        >
          <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
            {PARTS.map(({ name, label, example }) => (
              <TextInput
                key={name}
                label={label}
                placeholder={example}
                required={name === "verb"}
                maxLength={1000}
                value={typed[name]}
                onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
              />
            ))}
          </SimpleGrid>
          <Group mt="xs" gap="xs" align="end">
            <NativeSelect
              label="In"
              flex={1}
              miw={0}
              value={base.id}
              onChange={({ target }) => choose(target.value)}
              data={bases.map(({ id, name }) => ({ value: String(id), label: name }))}
            />
            <Button type="submit" leftSection={<IconSearch size={16} />}>
              Search
            </Button>
          </Group>
        </form>
        {asked ? (
          <Searching id={base.id} event={asked} />
        ) : (
          <Text size="sm" c="dimmed">
            The ten nearest events by BM25 are ranked again: 4 for the same verb, and 2 for each other equal part. The
            best gives its triples, if it scores 4 or more.
          </Text>
        )}
      </Stack>
    </Paper>
  );
}

function Searching({ id, event }: { id: number; event: Parts }) {
  const query = useQuery({
    queryKey: ["knowledge search", id, event],
    queryFn: () => send(api.GET("/api/knowledge/{id}/search/", { params: { path: { id }, query: event } })),
    gcTime: 0,
  });
  return <Loaded query={query}>{(found) => <Found found={found} />}</Loaded>;
}

function Found({ found }: { found: Schemas["KnowledgeSearch"] }) {
  const { lemmas, candidates, event, threshold, triples } = found;
  if (!candidates.length) return <Text role="status">No stored event shares a word with “{lemmas}”.</Text>;
  return (
    <Stack gap="xs" style={{ overflowWrap: "anywhere" }}>
      <Title order={4} fz="sm">
        Candidates for “{lemmas}”
      </Title>
      <Table aria-label="Candidates" verticalSpacing={4} layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Event</Table.Th>
            <Table.Th w={190}>Equal parts</Table.Th>
            <Table.Th w={70} ta="right">
              BM25
            </Table.Th>
            <Table.Th w={70} ta="right">
              Score
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {candidates.map((candidate, at) => (
            <Table.Tr key={at} fw={candidate.chosen ? 600 : undefined}>
              <Table.Td>
                {candidate.event} {candidate.chosen && <Badge component="span">Chosen</Badge>}
              </Table.Td>
              <Table.Td>{candidate.equal_parts.join(", ") || NONE}</Table.Td>
              <Table.Td ta="right">{candidate.bm25.toFixed(2)}</Table.Td>
              <Table.Td ta="right">{candidate.score}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Title order={4} fz="sm" mt="sm">
        Triples
      </Title>
      {triples.length ? (
        <Table
          aria-label="Triples"
          verticalSpacing={4}
          layout="fixed"
          data={{ head: ["Head", "Relation", "Tail"], body: triples.map((t) => [t.head, t.relation, t.tail]) }}
        />
      ) : (
        <Text size="sm" role="status">
          {event === null ? `None: no candidate scores ${threshold} or more.` : "The chosen event has none."}
        </Text>
      )}
    </Stack>
  );
}

import { Group, NativeSelect, Pagination, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Empty, Loaded } from "../../components/States";
import { capitalise, count, percent } from "../../format";
import { Attention } from "./Attention";

const OUTCOMES = [
  { value: "any", label: "Right or wrong" },
  { value: "right", label: "Answered right" },
  { value: "wrong", label: "Answered wrong" },
];

export function RunKnowledge({ run }: { run: Schemas["RunDetail"] }) {
  const { training_events_with_knowledge: training, held_out_events_with_knowledge: heldOut } = run.figures;
  if (training === undefined) return null;
  const splits = (["validation", "test"] as const).filter((split) => run[split]);
  return (
    <Paper p="md" component="section" aria-label="Knowledge">
      <Stack gap="sm">
        <div>
          <Title order={3}>Knowledge</Title>
          <Text size="sm" c="dimmed">
            {percent(training)} of the training events
            {heldOut !== undefined && ` and ${percent(heldOut)} of the held-out events`} found triples.
          </Text>
        </div>
        {splits.length > 0 && <Questions id={run.id} splits={splits} />}
      </Stack>
    </Paper>
  );
}

function Questions({ id, splits }: { id: number; splits: string[] }) {
  const [choice, setChoice] = useState({ split: splits[0]!, outcome: "any", name: "", number: 1 });
  const [name] = useDebouncedValue(choice.name, 250);
  const narrow = (change: Partial<typeof choice>) => setChoice({ ...choice, number: 1, ...change });
  const query = useQuery({
    queryKey: ["answered", id, { ...choice, name }],
    queryFn: () => send(api.GET("/api/runs/{id}/questions/", { params: { path: { id }, query: { ...choice, name } } })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const matches = query.data?.matches ?? 0;
  return (
    <>
      <Group gap="xs">
        <NativeSelect
          aria-label="Split"
          value={choice.split}
          onChange={({ target }) => narrow({ split: target.value })}
          data={splits.map((value) => ({ value, label: capitalise(value) }))}
        />
        <NativeSelect
          aria-label="Outcome"
          value={choice.outcome}
          onChange={({ target }) => narrow({ outcome: target.value })}
          data={OUTCOMES}
        />
        <TextInput
          aria-label="Document or question"
          placeholder="Document or question"
          leftSection={<IconSearch size={16} />}
          value={choice.name}
          onChange={({ target }) => narrow({ name: target.value })}
        />
        {matches > 0 && (
          <>
            <Text size="sm" c="dimmed" ml="auto" role="status">
              Question {count(choice.number)} of {count(matches)}
            </Text>
            <Pagination size="sm" total={matches} value={choice.number} onChange={(number) => narrow({ number })} />
          </>
        )}
      </Group>
      <Loaded query={query}>
        {({ prediction }) =>
          prediction?.explanation ? (
            <Attention prediction={prediction} explanation={prediction.explanation} />
          ) : (
            <Empty icon={IconSearch} title="No such question">
              Try another split, outcome or name.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

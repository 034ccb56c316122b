import { Badge, Group, SimpleGrid, Stack, Table, Text, Title } from "@mantine/core";

import type { Schemas } from "../../api/types";
import { NONE, percent } from "../../format";

const letter = (option: number) => String.fromCharCode(65 + option);

function probabilities(scores: number[]) {
  const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
  return odds.map((odd) => odd / odds.reduce((sum, other) => sum + other));
}

interface Props {
  prediction: Schemas["Prediction"];
  explanation: Schemas["Explanation"];
}

/** One question, its triples, and the attention that each option pays them. */
export function Attention({ prediction, explanation: { context, options, triples } }: Props) {
  const likely = probabilities(prediction.scores);
  const tagOf = (event: number) => (event < context.length ? event + 1 : letter(event - context.length));
  return (
    <Stack gap="sm" style={{ overflowWrap: "anywhere" }}>
      <Text size="xs" c="dimmed">
        {prediction.document} · question {prediction.id}
      </Text>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
        <Stack gap={4}>
          <Title order={4} fz="sm">
            Chain
          </Title>
          {context.map((phrase, at) => (
            <Text key={at} size="sm">
              <b>{at + 1}.</b> {phrase}
            </Text>
          ))}
        </Stack>
        <Stack gap={4}>
          <Title order={4} fz="sm">
            Options
          </Title>
          {options.map((phrase, at) => (
            <Group key={at} gap="xs" wrap="nowrap">
              <Text size="sm" flex={1}>
                <b>{letter(at)}.</b> {phrase}
              </Text>
              {at === prediction.chosen && <Badge color={at === prediction.answer ? "blue" : "red"}>Chosen</Badge>}
              {at === prediction.answer && <Badge color="teal">Right answer</Badge>}
              <Text size="sm" w={52} ta="right">
                {percent(likely[at]!)}
              </Text>
            </Group>
          ))}
        </Stack>
      </SimpleGrid>
      {triples.length ? (
        <Table aria-label="Attention" verticalSpacing={4} layout="fixed">
          <Table.Caption ta="left">
            Each lettered column is the attention that an option pays the triples, and adds up to 100%.
          </Table.Caption>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={76}>Event</Table.Th>
              <Table.Th>Head</Table.Th>
              <Table.Th w={150}>Relation</Table.Th>
              <Table.Th>Tail</Table.Th>
              {options.map((_, at) => (
                <Table.Th key={at} w={84} ta="right">
                  {letter(at)}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {triples.map(({ event, head, relation, tail, weights }, row) => (
              <Table.Tr key={row}>
                <Table.Td fw={700}>{tagOf(event)}</Table.Td>
                <Table.Td>{head}</Table.Td>
                <Table.Td>{relation}</Table.Td>
                <Table.Td>{tail}</Table.Td>
                {weights.map((weight, at) => (
                  <Table.Td
                    key={at}
                    ta="right"
                    bg={`color-mix(in srgb, var(--mantine-color-blue-3) ${100 * Math.sqrt(weight ?? 0)}%, transparent)`}
                  >
                    {weight === null ? NONE : percent(weight)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      ) : (
        <Text size="sm" c="dimmed">
          None of this question’s events found a triple, so it was answered from the chain alone.
        </Text>
      )}
    </Stack>
  );
}

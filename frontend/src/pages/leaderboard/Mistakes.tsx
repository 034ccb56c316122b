import { Grid, Group, NativeSelect, Pagination, Paper, Table, Text, UnstyledButton } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";

import { api, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Empty, Loaded } from "../../components/States";
import { IndexedText } from "../../editor/state/text";
import { count, shorten } from "../../format";
import { QuestionText, tagsOf } from "../datasets/QuestionText";
import type { ViewProps } from "./Charts";
import { asQuery, type Board, shortName } from "./rows";

export function Mistakes({ dataset, board }: ViewProps) {
  const [choice, setChoice] = useState({ wrong: board.rows[0]!.key, right: "", number: 1 });
  const query = useQuery({
    queryKey: ["mistakes", dataset, board.scope, board.rows.length, choice],
    queryFn: () =>
      send(
        api.GET("/api/datasets/{id}/leaderboard/mistakes/", {
          params: { path: { id: dataset }, query: { ...asQuery(board.scope), ...choice } },
        }),
      ),
    placeholderData: keepPreviousData,
  });
  const matches = query.data?.matches ?? 0;
  const modelChoice = (name: "wrong" | "right", label: string, none: string) => (
    <NativeSelect
      label={label}
      size="xs"
      value={choice[name]}
      onChange={({ target }) => setChoice({ ...choice, [name]: target.value, number: 1 })}
      data={[
        { value: "", label: none },
        ...board.rows.map((row) => ({ value: row.key, label: shortName(board, row) })),
      ]}
    />
  );
  return (
    <>
      <Group gap="xs" align="end">
        {modelChoice("wrong", "Answered wrong by", "Any model")}
        {modelChoice("right", "And right by", "No matter")}
        <Text size="sm" c="dimmed" ml="auto" role="status">
          {matches > 0 && `${count(choice.number)} of ${count(matches)}, the hardest first`}
        </Text>
        <Pagination
          size="sm"
          total={matches}
          value={choice.number}
          onChange={(number) => setChoice({ ...choice, number })}
        />
      </Group>
      <Loaded query={query}>
        {({ found }) =>
          found ? (
            <Answers key={found.question.id} board={board} found={found} />
          ) : (
            <Empty icon={IconCheck} title="No such question">
              Choose other models.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function Answers({ board, found }: { board: Board; found: Schemas["AnsweredByAll"] }) {
  const { question, events, answers } = found;
  const text = useMemo(() => new IndexedText(found.text), [found]);
  const tags = useMemo(() => tagsOf(question), [question]);
  const answer = question.options[question.answer]!;
  const [focus, setFocus] = useState(answer);
  const named = (id: string, limit: number) => (
    <UnstyledButton key={id} className="cell-button" onClick={() => setFocus(id)}>
      <b>{tags.get(id)}</b> {shorten(events.find((event) => event.id === id)!.text, limit)}
      {id === answer && (
        <span aria-label="the answer" role="img">
          {" "}
          ✓
        </span>
      )}
    </UnstyledButton>
  );
  const cells = ({ scores, chosen }: Schemas["ModelAnswer"]) =>
    chosen === null ? (
      <Table.Td colSpan={question.options.length}>Unreadable answer</Table.Td>
    ) : (
      scores.map((score, at) => (
        <Table.Td
          key={at}
          className="score"
          data-chosen={at === chosen ? (at === question.answer ? "right" : "wrong") : undefined}
        >
          {Number(score.toPrecision(3))}
        </Table.Td>
      ))
    );
  return (
    <Grid>
      <Grid.Col span={{ md: 7 }}>
        <Text size="sm" fw={600}>
          {found.title}
        </Text>
        <Text size="xs" c="dimmed">
          {found.length} tokens · {found.links}
        </Text>
        <Text size="sm" my="xs" component="div">
          After {question.context.map((id) => named(id, 24))}
        </Text>
        <Table.ScrollContainer minWidth={0} type="native">
          <Table className="figures" fz="xs" verticalSpacing={3} horizontalSpacing={4} aria-label="Scores">
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Model</Table.Th>
                {question.options.map((id) => (
                  <Table.Th key={id}>{named(id, 11)}</Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {board.rows.flatMap((row) =>
                answers
                  .filter(({ key }) => key === row.key)
                  .map((own) => (
                    <Table.Tr key={own.key}>
                      <Table.Td>{shortName(board, row)}</Table.Td>
                      {cells(own)}
                    </Table.Tr>
                  )),
              )}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
        <Text size="xs" c="dimmed" mt="xs">
          Each model's choice is in bold, from its first seed. Compare scores only along a row.
        </Text>
      </Grid.Col>
      <Grid.Col span={{ md: 5 }}>
        <Paper>
          <QuestionText {...{ text, tags, answer, focus }} spans={events} context={question.context} />
        </Paper>
      </Grid.Col>
    </Grid>
  );
}

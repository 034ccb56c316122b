import { Grid, Group, NativeSelect, Pagination, Paper, Select, Tabs, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";

import { api, send } from "../../api/client";
import { pageAt, whole } from "../../api/paging";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../components/States";
import { IndexedText } from "../../editor/state/text";
import { count } from "../../format";
import { Justified } from "./Justified";
import { QuestionGraph } from "./QuestionGraph";
import { QuestionText, tagsOf } from "./QuestionText";
import { SPLIT_LABELS, SPLITS } from "./splits";

export function QuestionBrowser({ dataset }: { dataset: number }) {
  const query = useQuery({
    queryKey: ["dataset documents", dataset],
    queryFn: () => whole((query) => api.GET("/api/datasets/{id}/documents/", pageAt(dataset, query))),
    staleTime: Infinity,
  });
  return (
    <Loaded query={query}>{({ results }) => results[0] && <Browsing dataset={dataset} documents={results} />}</Loaded>
  );
}

function Browsing({ dataset, documents }: { dataset: number; documents: Schemas["ListedDocument"][] }) {
  const [{ name, split, questions }, setDocument] = useState(
    documents.find((d) => d.split === "train") ?? documents[0]!,
  );
  const [number, setNumber] = useState(1);
  const open = (wanted: (document: Schemas["ListedDocument"]) => boolean) => {
    setDocument(documents.find(wanted)!);
    setNumber(1);
  };
  const query = useQuery({
    queryKey: ["questions", dataset, name],
    queryFn: () =>
      send(api.GET("/api/datasets/{id}/questions/", { params: { path: { id: dataset }, query: { document: name } } })),
    staleTime: Infinity,
  });
  return (
    <>
      <Group gap="xs">
        <NativeSelect
          aria-label="Split"
          value={split}
          onChange={({ target }) => open((document) => document.split === target.value)}
          data={SPLITS.map((value, at) => ({
            value,
            label: SPLIT_LABELS[at]!,
            disabled: !documents.some((d) => d.split === value),
          }))}
        />
        <Select
          aria-label="Document"
          searchable
          allowDeselect={false}
          limit={100}
          flex={1}
          maw={380}
          value={name}
          onChange={(chosen) => open((document) => document.name === chosen)}
          data={documents
            .filter((document) => document.split === split)
            .map(({ name, title }) => ({ value: name, label: title }))}
        />
        <Text size="sm" c="dimmed" ml="auto" role="status">
          Question {count(number)} of {count(questions)}
        </Text>
        <Pagination size="sm" total={questions} value={number} onChange={setNumber} />
      </Group>
      <Loaded query={query}>{(found) => <Shown found={found} question={found.questions[number - 1]!} />}</Loaded>
    </>
  );
}

function Shown({ found, question }: { found: Schemas["DocumentQuestions"]; question: Schemas["Question"] }) {
  const text = useMemo(() => new IndexedText(found.text), [found]);
  const [picked, pick] = useState<string>();
  const tags = useMemo(() => tagsOf(question), [question]);
  const answer = question.options[question.answer]!;
  const focus = picked && tags.has(picked) ? picked : answer;
  return (
    <Grid>
      <Grid.Col span={{ md: 5 }}>
        <Justified {...{ found, question, tags, focus, pick }} />
      </Grid.Col>
      <Grid.Col span={{ md: 7 }}>
        <Paper>
          <Tabs defaultValue="text" keepMounted={false}>
            <Tabs.List px="xs">
              <Tabs.Tab value="text">In the document</Tabs.Tab>
              <Tabs.Tab value="graph">In the graph</Tabs.Tab>
            </Tabs.List>
            <Tabs.Panel value="text">
              <QuestionText {...{ text, tags, answer, focus }} spans={found.spans} context={question.context} />
            </Tabs.Panel>
            <Tabs.Panel value="graph">
              <QuestionGraph graph={found.graph} {...{ question, tags, focus }} />
            </Tabs.Panel>
          </Tabs>
        </Paper>
      </Grid.Col>
    </Grid>
  );
}

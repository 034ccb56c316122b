import { Alert, CloseButton, Group, NativeSelect, Paper, Select, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { sum } from "d3-array";
import { useState } from "react";
import { useSearchParams } from "react-router";

import { api, at, send } from "../../api/client";
import { useDocuments } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { Loaded } from "../../components/States";
import { count, percent, plural } from "../../format";
import { stageChoices } from "../stages";
import { Standings } from "./Standings";

const ABOUT = {
  practice: ["Practice documents", "After each, the annotator sees what they missed, added or got wrong."],
  test: ["Test documents", "The annotator learns only their score. Add spares, so that a second try gets new text."],
};

export function QualificationSetup({ project }: { project: Project }) {
  const [address, setAddress] = useSearchParams();
  const stage = Math.min(Number(address.get("stage")) || 0, project.stages.length - 1);
  const { qualifying, test_size: size, pass_mark: mark } = project.stages[stage]!;
  const query = useQuery({
    queryKey: ["qualification", project.id],
    queryFn: () => send(api.GET("/api/projects/{id}/qualification/", at(project.id))),
  });
  return (
    <>
      <SectionHeading
        title="Qualification"
        about={
          qualifying
            ? `Annotators practise, then take a test of ${plural(size, "annotation")}. They need ${percent(mark)} to start real work.`
            : "This stage asks for no test; turn that on under Stages. Practice documents are offered either way."
        }
      >
        {project.stages.length > 1 && (
          <NativeSelect
            aria-label="Stage"
            value={stage}
            data={stageChoices(project)}
            onChange={({ target }) => setAddress({ stage: target.value })}
          />
        )}
      </SectionHeading>
      <Loaded query={query}>
        {({ stages }) => {
          const { exercises, people } = stages[stage]!;
          const held = sum(exercises, ({ purpose, annotations }) => (purpose === "test" ? annotations : 0));
          return (
            <>
              {qualifying && held < size && (
                <Alert color="orange" title="Nobody can take the test yet">
                  Its documents hold {count(held)} of the {plural(size, "annotation")} that it needs.
                </Alert>
              )}
              <SimpleGrid cols={{ base: 1, sm: 2 }}>
                {(["practice", "test"] as const).map((purpose) => (
                  <Exercises
                    key={purpose}
                    {...{ project, stage, purpose }}
                    exercises={exercises.filter((found) => found.purpose === purpose)}
                  />
                ))}
              </SimpleGrid>
              <Standings
                stage={stage}
                people={people}
                qualifying={qualifying}
                practice={exercises.filter(({ purpose }) => purpose === "practice").length}
              />
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function Exercises({
  project,
  stage,
  purpose,
  exercises,
}: {
  project: Project;
  stage: number;
  purpose: keyof typeof ABOUT;
  exercises: Schemas["Exercise"][];
}) {
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed, 200);
  const rows = useDocuments(project.id, { page: 1, search, beyond: stage }).data?.results ?? [];
  const use = useMutation({
    mutationFn: (body: { documents: number[]; purpose: Schemas["Purpose"] }) =>
      send(api.PUT("/api/projects/{id}/qualification/", { ...at(project.id), body: { ...body, stage } })),
    onSettled: () => setTyped(""),
  });
  const [title, about] = ABOUT[purpose];
  return (
    <Paper p="md" role="group" aria-label={title}>
      <Stack gap="xs">
        <div>
          <Title order={3}>{title}</Title>
          <Text size="xs" c="dimmed">
            {about}
          </Text>
        </div>
        {exercises.map(({ document, title: name, annotations }) => (
          <Group key={document} wrap="nowrap" gap="xs">
            <Text size="sm" flex={1} truncate>
              {name}
            </Text>
            <Text size="xs" c="dimmed">
              {plural(annotations, "annotation")}
            </Text>
            <CloseButton
              aria-label={`Stop using ${name}`}
              onClick={() => use.mutate({ documents: [document], purpose: "real" })}
            />
          </Group>
        ))}
        <Select
          aria-label={`Add to ${title!.toLowerCase()}`}
          placeholder="Add a document that has gold for this stage"
          searchable
          searchValue={typed}
          onSearchChange={setTyped}
          filter={({ options }) => options}
          nothingFoundMessage="No such document. Upload or adjudicate one first."
          value={null}
          data={rows
            .filter(({ progress }) => progress?.purpose === "real")
            .map(({ id, title: label }) => ({ value: String(id), label }))}
          onOptionSubmit={(id) => use.mutate({ documents: [Number(id)], purpose })}
        />
      </Stack>
    </Paper>
  );
}

import {
  Anchor,
  Badge,
  Button,
  Group,
  NativeSelect,
  Paper,
  SimpleGrid,
  Stack,
  Table,
  Text,
  Title,
} from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import { isActive } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { SectionHeading } from "../../components/Headings";
import { JobProgress } from "../../components/Jobs";
import { Loaded } from "../../components/States";
import { capitalise, plural, when } from "../../format";
import { PRESETS } from "../runs/choices";
import { LAYER_NAMES } from "../stages";

export function SuggestersSetup({ project }: { project: Project }) {
  const query = useQuery({
    queryKey: ["suggesters", project.id],
    queryFn: () => send(api.GET("/api/projects/{id}/suggesters/", at(project.id))),
    refetchInterval: ({ state }) => (state.data?.results.some(({ newer }) => newer && isActive(newer)) ? 1000 : false),
  });
  return (
    <>
      <SectionHeading
        title="Suggestions"
        about="Models learn from this project's gold, and suggest annotations on documents that they were not trained on."
      />
      <Loaded query={query}>
        {({ results }) => (
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {results.map((models) => (
              <LayerCard key={models.layer} project={project} models={models} />
            ))}
          </SimpleGrid>
        )}
      </Loaded>
      <Text size="sm" c="dimmed">
        Turn suggestions on for each stage under{" "}
        <Anchor component={Link} to={`/projects/${project.id}/setup/stages`} underline="always" inherit>
          Stages
        </Anchor>
        . They are never shown in practice or in tests. They raise agreement, so the agreement page and each dataset's
        card say where they were used.
      </Text>
    </>
  );
}

function LayerCard({ project, models }: { project: Project; models: Schemas["LayerModels"] }) {
  const { layer, gold_documents: gold, in_use: model, newer } = models;
  const [preset, setPreset] = useState<Schemas["Preset"]>("cpu");
  const train = useMutation({
    mutationFn: () => send(api.POST("/api/projects/{id}/suggesters/", { ...at(project.id), body: { layer, preset } })),
  });
  const isOn = project.stages.some(({ kind, suggestions }) => suggestions && (kind === "all" || kind === layer));
  return (
    <Paper p="md" role="group" aria-label={LAYER_NAMES[layer]}>
      <Stack gap="sm" h="100%">
        <Group justify="space-between" wrap="nowrap" gap="xs">
          <Title order={3}>{LAYER_NAMES[layer]}</Title>
          <Badge flex="none" color={model && isOn ? "teal" : "gray"}>
            {!model ? "No model" : isOn ? "Shown" : "Not shown"}
          </Badge>
        </Group>
        {model && <Trained model={model} />}
        <Text size="sm" c="dimmed" mt="auto">
          {gold ? `There is gold for ${plural(gold, "document")}.` : "No document has gold for this yet."}
        </Text>
        {newer && <JobProgress job={newer} />}
        {!(newer && isActive(newer)) && (
          <Group gap="xs" wrap="nowrap">
            <NativeSelect
              aria-label="Preset"
              flex={1}
              value={preset}
              onChange={({ target }) => setPreset(target.value as typeof preset)}
              data={PRESETS.map(({ value, label }) => ({ value, label }))}
            />
            <Button
              variant={model ? "default" : "filled"}
              disabled={!gold}
              loading={train.isPending}
              onClick={() => train.mutate()}
            >
              {model ? "Train anew" : "Train"}
            </Button>
          </Group>
        )}
      </Stack>
    </Paper>
  );
}

function Trained({
  model: { job, documents, held_out: heldOut, scores, notes },
}: {
  model: Schemas["TrainedSuggester"];
}) {
  const measured = Object.entries(scores).filter(([, { gold }]) => gold > 0);
  return (
    <>
      <Text size="sm">
        Trained on {plural(documents - heldOut, "document")}, {when(job.created_at)}.
      </Text>
      {measured.length ? (
        <Table
          className="figures"
          horizontalSpacing={4}
          verticalSpacing={4}
          data={{
            head: [`On ${heldOut} held out`, "Precision", "Recall", "F1"],
            body: measured.map(([name, { precision, recall, f1 }]) => [
              capitalise(name),
              ...[precision, recall, f1].map((value) => value.toFixed(2)),
            ]),
          }}
        />
      ) : (
        <Text size="sm">There was too little gold to measure it on held-out documents.</Text>
      )}
      <Text size="xs" c="dimmed">
        {notes.join(" ")}
      </Text>
    </>
  );
}

import { Anchor, Button, List, Modal, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconDownload, IconRepeat } from "@tabler/icons-react";
import { Link } from "react-router";

import { isActive, useRun } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Figure, SectionHeading } from "../../components/Headings";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { duration, percent, plural, when } from "../../format";
import { Curve } from "./Curve";
import { RunKnowledge } from "./RunKnowledge";
import { RunLog } from "./RunLog";
import { RunSettings } from "./RunSettings";
import { TrainForm } from "./TrainForm";

export function RunPage() {
  return <Loaded query={useRun(useIdParam())}>{(run) => <Run key={run.id} run={run} />}</Loaded>;
}

function Run({ run }: { run: Schemas["RunDetail"] }) {
  const { job } = run;
  const [repeating, dialog] = useDisclosure();
  const about = (
    <>
      <Anchor component={Link} to={`/projects/${run.project}/datasets/${run.dataset}`} underline="always" inherit>
        Dataset {run.dataset_number}
      </Anchor>{" "}
      {run.fold && `· fold ${run.fold} `}· preset {run.preset} · {run.caveat && `${run.caveat} · `}
      {run.sample < 1 && `scored on ${percent(run.sample)} of the questions · `}
      {run.knowledge && `knowledge from ${run.knowledge.name}${run.knowledge.deleted ? " (deleted)" : ""} · `}
      {when(job.created_at)}
    </>
  );
  return (
    <Stack gap="lg">
      <SectionHeading title={`Run ${run.id}: ${run.model}`} about={about}>
        <JobBadge job={job} />
        <Button variant="default" leftSection={<IconRepeat size={16} />} onClick={dialog.open}>
          Repeat with changes
        </Button>
        {job.status === "finished" && (
          <Button component={Link} to={`/projects/${run.project}/runs/next?run=${run.id}`} variant="default">
            Try on a document
          </Button>
        )}
        {job.status === "finished" && (
          <Button
            component="a"
            href={`/api/runs/${run.id}/download/`}
            download
            variant="default"
            leftSection={<IconDownload size={16} />}
          >
            Download
          </Button>
        )}
      </SectionHeading>
      {job.status === "finished" ? (
        <SimpleGrid cols={3}>
          <Accuracy label="Test accuracy" evaluation={run.test} />
          <Accuracy label="Validation accuracy" evaluation={run.validation} />
          <Figure label="Time" value={duration(job.seconds ?? 0)} note="Loading, training and scoring" />
        </SimpleGrid>
      ) : (
        <Paper p="md">
          {job.status === "cancelled" && (
            <Text size="sm" mb="xs">
              This run was cancelled. It can go on from its last checkpoint.
            </Text>
          )}
          <JobProgress job={job} />
        </Paper>
      )}
      {"steps" in run.settings ? (
        (isActive(job) || run.curve.length > 0) && <Curves curve={run.curve} />
      ) : (
        <Text size="sm" c="dimmed">
          This model takes no optimiser steps, so it has no loss curve.
        </Text>
      )}
      <RunKnowledge run={run} />
      {run.notes.length > 0 && (
        <Paper p="md">
          <Title order={3} mb="xs">
            Notes
          </Title>
          <List size="sm">
            {run.notes.map((note) => (
              <List.Item key={note}>{note}</List.Item>
            ))}
          </List>
        </Paper>
      )}
      <RunLog log={run.log} />
      <RunSettings run={run} />
      <Modal opened={repeating} onClose={dialog.close} title={`Repeat run ${run.id} with changes`} size="lg">
        <TrainForm project={run.project} preferredDataset={String(run.dataset)} like={run} />
      </Modal>
    </Stack>
  );
}

const MAIN_PHASE = "Training";

function Curves({ curve }: { curve: Schemas["Metric"][] }) {
  const inPhase = (name: string) => curve.filter(({ phase }) => phase === name);
  const stepsOf = (name: string) => inPhase(name).at(-1)?.step ?? 0;
  const phases = [...new Set([...curve.map(({ phase }) => phase), MAIN_PHASE])];
  const validated = curve.flatMap(({ step, validation_accuracy: value }) => (value === null ? [] : [{ step, value }]));
  return (
    <SimpleGrid cols={{ base: 1, sm: phases.length + 1 }}>
      {phases.map((name) => (
        <Curve
          key={name}
          title={`${name} loss`}
          steps={stepsOf(name)}
          points={inPhase(name).map(({ step, loss }) => ({ step, value: loss }))}
        />
      ))}
      <Curve title="Validation accuracy by step" steps={stepsOf(MAIN_PHASE)} points={validated} isShare />
    </SimpleGrid>
  );
}

function Accuracy({ label, evaluation }: { label: string; evaluation: Schemas["Evaluation"] | null }) {
  if (!evaluation) return <Figure label={label} value="–" note="The dataset has no such split." />;
  const { accuracy, interval, questions, documents, chance, unreadable } = evaluation;
  const note = (
    <>
      95% interval {interval.map(percent).join(" to ")}; chance is {percent(chance)}
      <br />
      {plural(questions, "question")} from {plural(documents, "document")}
      {unreadable > 0 && `; ${plural(unreadable, "unreadable answer")} counted as wrong`}
    </>
  );
  return <Figure label={label} value={percent(accuracy)} note={note} />;
}

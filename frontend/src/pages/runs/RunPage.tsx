import { Anchor, List, Paper, SimpleGrid, Stack, Table, Text, Title } from "@mantine/core";
import { Link } from "react-router";

import { isActive, useRun } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Figure, SectionHeading } from "../../components/Headings";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { duration, percent, plural, when } from "../../format";
import { Curve } from "./Curve";

export function RunPage() {
  return <Loaded query={useRun(useIdParam())}>{(run) => <Run run={run} />}</Loaded>;
}

function Run({ run }: { run: Schemas["RunDetail"] }) {
  const { job } = run;
  const about = (
    <>
      <Anchor component={Link} to={`/projects/${run.project}/datasets/${run.dataset}`} inherit>
        Dataset {run.dataset_number}
      </Anchor>{" "}
      {run.fold && `· fold ${run.fold} `}· preset {run.preset} · {when(job.created_at)}
    </>
  );
  return (
    <Stack gap="lg">
      <SectionHeading title={`Run ${run.id}: ${run.model}`} about={about}>
        <JobBadge job={job} />
      </SectionHeading>
      {job.status === "finished" ? (
        <SimpleGrid cols={3}>
          <Accuracy label="Test accuracy" evaluation={run.test} />
          <Accuracy label="Validation accuracy" evaluation={run.validation} />
          <Figure label="Time" value={duration(job.seconds ?? 0)} note="Loading, training and scoring" />
        </SimpleGrid>
      ) : (
        <Paper p="md">
          <JobProgress job={job} />
        </Paper>
      )}
      {"steps" in run.settings ? (
        (isActive(job) || run.curve.length > 0) && <Curves curve={run.curve} steps={Number(run.settings.steps)} />
      ) : (
        <Text size="sm" c="dimmed">
          This model only counts, in a single pass, so it has no loss curve.
        </Text>
      )}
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
      <Paper>
        <Table
          verticalSpacing={6}
          data={{
            head: ["Setting", "Value"],
            body: Object.entries(run.settings).map(([name, value]) => [name, String(value)]),
          }}
        />
      </Paper>
    </Stack>
  );
}

function Curves({ curve, steps }: { curve: Schemas["Metric"][]; steps: number }) {
  const validated = curve.flatMap(({ step, validation_accuracy: value }) => (value === null ? [] : [{ step, value }]));
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      <Curve title="Training loss" steps={steps} points={curve.map(({ step, loss }) => ({ step, value: loss }))} />
      <Curve title="Validation accuracy by step" steps={steps} points={validated} isShare />
    </SimpleGrid>
  );
}

function Accuracy({ label, evaluation }: { label: string; evaluation: Schemas["Evaluation"] | null }) {
  if (!evaluation) return <Figure label={label} value="–" note="The dataset has no such split." />;
  const { accuracy, interval, questions, documents, chance } = evaluation;
  const note = (
    <>
      95% interval {interval.map(percent).join(" to ")}; chance is {percent(chance)}
      <br />
      {plural(questions, "question")} from {plural(documents, "document")}
    </>
  );
  return <Figure label={label} value={percent(accuracy)} note={note} />;
}

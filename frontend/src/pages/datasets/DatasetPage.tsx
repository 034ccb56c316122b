import { Alert, Button, Paper, Stack, Tabs } from "@mantine/core";
import { IconHistory, IconListCheck, IconPlayerPlay } from "@tabler/icons-react";
import { Link, useNavigate, useParams } from "react-router";

import { useDataset } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { DownloadMenu } from "../../components/DownloadMenu";
import { SectionHeading } from "../../components/Headings";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { some, when } from "../../format";
import { Comparison } from "./Comparison";
import { Overview } from "./Overview";
import { QuestionBrowser } from "./QuestionBrowser";

export function DatasetPage() {
  return (
    <Loaded query={useDataset(useIdParam())}>{(dataset) => <Dataset key={dataset.id} dataset={dataset} />}</Loaded>
  );
}

function Dataset({ dataset }: { dataset: Schemas["DatasetPage"] }) {
  const { id, project, number, options, job, manifest, gold_changes: changes } = dataset;
  const [part, navigate] = [useParams().part ?? "overview", useNavigate()];
  const about = [
    `Recipe ${options.recipe}`,
    options.folds ? `${options.folds} folds` : `split ${options.split?.join(":")}`,
    manifest?.kept_splits && "earlier splits kept",
    `seed ${options.seed}`,
    when(job.created_at),
    manifest && `digest ${manifest.digest.slice(0, 12)}`,
  ];
  return (
    <Stack>
      <SectionHeading title={`Dataset ${number}`} about={about.filter(Boolean).join(" · ")}>
        {manifest ? <Actions id={id} project={project} /> : <JobBadge job={job} />}
      </SectionHeading>
      {changes && <GoldChanges changes={changes} />}
      {manifest ? (
        <Tabs
          value={part}
          variant="pills"
          onChange={(chosen) => navigate(`/projects/${project}/datasets/${id}/${chosen}`)}
        >
          <Tabs.List>
            <Tabs.Tab value="overview">Overview</Tabs.Tab>
            <Tabs.Tab value="questions">Questions</Tabs.Tab>
            <Tabs.Tab value="compare">Compare</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value={part} pt="md">
            <Stack>
              {part === "questions" ? (
                <QuestionBrowser dataset={id} />
              ) : part === "compare" ? (
                <Comparison dataset={dataset} />
              ) : (
                <Overview manifest={manifest} />
              )}
            </Stack>
          </Tabs.Panel>
        </Tabs>
      ) : (
        <Paper p="md">
          <JobProgress job={job} />
        </Paper>
      )}
    </Stack>
  );
}

function Actions({ id, project }: { id: number; project: number }) {
  return (
    <>
      <DownloadMenu
        label="Download"
        formats={{ jsonl: "JSON Lines", parquet: "Parquet" }}
        addressOf={(to) => `/api/datasets/${id}/download/?to=${to}`}
      />
      <Button
        component={Link}
        to={`/projects/${project}/checks?dataset=${id}`}
        variant="default"
        leftSection={<IconListCheck size={16} />}
      >
        Check questions
      </Button>
      <Button
        component={Link}
        to={`/projects/${project}/runs?dataset=${id}`}
        leftSection={<IconPlayerPlay size={16} />}
      >
        Train on this
      </Button>
    </>
  );
}

function GoldChanges({ changes }: { changes: Schemas["GoldChanges"] }) {
  const kinds = {
    Edited: changes.edited,
    "Newly finished": changes.added,
    "Reopened or deleted": changes.removed,
    "Labels with another meaning": changes.meanings,
  };
  return (
    <Alert color="orange" icon={<IconHistory />} title="Gold has changed since this was built">
      {Object.entries(kinds).map(([kind, names]) => names.length > 0 && `${kind}: ${some(names)}. `)}
      This dataset stays as it is; build a new one to take that in.
    </Alert>
  );
}

import { Accordion, Alert, Button, Paper, SimpleGrid, Stack, Table, Text } from "@mantine/core";
import { IconAlertTriangle, IconDownload, IconListCheck, IconPlayerPlay } from "@tabler/icons-react";
import { Link } from "react-router";

import { useDataset } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Figure, SectionHeading } from "../../components/Headings";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { capitalise, count, figure, percent, plural, when } from "../../format";
import { SampleQuestions } from "./SampleQuestions";
import { SPLIT_LABELS, SPLITS } from "./splits";

export function DatasetPage() {
  return (
    <Loaded query={useDataset(useIdParam())}>
      {({ id, project, number, options, job, manifest }) => (
        <Stack gap="lg">
          <SectionHeading
            title={`Dataset ${number}`}
            about={[
              `Recipe ${options.recipe}`,
              `split ${options.split?.join(":")}`,
              `seed ${options.seed}`,
              when(job.created_at),
              ...(manifest ? [`digest ${manifest.digest.slice(0, 12)}`] : []),
            ].join(" · ")}
          >
            <JobBadge job={job} />
            {manifest && (
              <>
                <Button
                  component="a"
                  href={`/api/datasets/${id}/download/`}
                  variant="default"
                  leftSection={<IconDownload size={16} />}
                >
                  Download
                </Button>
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
            )}
          </SectionHeading>
          {manifest ? (
            <Contents id={id} manifest={manifest} />
          ) : (
            <Paper p="md">
              <JobProgress job={job} />
            </Paper>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

function Contents({ id, manifest }: { id: number; manifest: Schemas["Manifest"] }) {
  const audits = SPLITS.map((split) => manifest.audit[split]!);
  const rules = Object.keys(audits.find((audit) => audit.questions)?.rules ?? {});
  const unused = Object.entries(manifest.without_questions);
  const contradicted = Object.keys(manifest.contradictions);
  const row = (label: string, shares: (number | null | undefined)[]) => [
    label,
    ...shares.map((share) => (share == null ? "–" : percent(share))),
  ];
  return (
    <>
      <SimpleGrid cols={3}>
        {audits.map(({ questions, documents }, index) => (
          <Figure
            key={index}
            label={`${SPLIT_LABELS[index]} questions`}
            value={count(questions)}
            note={`from ${plural(documents, "document")}`}
          />
        ))}
      </SimpleGrid>
      {manifest.checks?.map(({ split, checked, ambiguous, kappa, accuracy, parent_digest }) => (
        <Alert key={parent_digest} color="teal" icon={<IconListCheck />} title="Checked">
          Two checkers answered {plural(checked, `${split} question`)} of version {parent_digest.slice(0, 12)}, with
          accuracy {percent(accuracy)} and kappa {figure(kappa)}. Left out as ambiguous: {count(ambiguous)}.
        </Alert>
      ))}
      {contradicted.length > 0 && (
        <Alert color="orange" icon={<IconAlertTriangle />} title="Some gold links contradict each other">
          The events involved were kept out of questions. Each document's graph shows the links:{" "}
          {contradicted.join(", ")}.
        </Alert>
      )}
      {unused.length > 0 && (
        <Accordion variant="contained" bg="var(--paper)">
          <Accordion.Item value="unused" bg="var(--paper)">
            <Accordion.Control>
              <Text size="sm">
                {count(unused.length)} of {plural(manifest.source_documents, "gold document")} gave no questions
              </Text>
            </Accordion.Control>
            <Accordion.Panel>
              <Table verticalSpacing={4} data={{ head: ["Document", "Why"], body: unused }} />
            </Accordion.Panel>
          </Accordion.Item>
        </Accordion>
      )}
      <SampleQuestions dataset={id} />
      <SectionHeading
        title="Shortcut audit"
        about={`The accuracy of rules that never read the text. Chance is ${percent(1 / (manifest.options.options ?? 5))}; a model should beat them all.`}
      />
      <Paper>
        <Table
          verticalSpacing={6}
          data={{
            head: ["Pick the option that is", ...SPLIT_LABELS],
            body: rules.map((rule) =>
              row(
                capitalise(rule),
                audits.map((audit) => audit.rules[rule]),
              ),
            ),
          }}
        />
      </Paper>
      <Paper>
        <Table
          verticalSpacing={6}
          data={{
            head: ["Share of questions", ...SPLIT_LABELS],
            body: [
              row(
                "Whose chain is in text order",
                audits.map((audit) => audit.in_text_order),
              ),
              row(
                "With a distractor of unknown order",
                audits.map((audit) => audit.unordered),
              ),
            ],
          }}
        />
      </Paper>
    </>
  );
}

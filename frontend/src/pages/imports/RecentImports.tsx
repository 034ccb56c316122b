import { Badge, Button, CloseButton, Group, Paper, Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { Link } from "react-router";

import { isActive, useImports } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { count, plural } from "../../format";
import { Findings } from "./Findings";

/** The latest upload, and earlier ones that are running, await confirming or went wrong, until each is dismissed. */
export function RecentImports({ project }: { project: number }) {
  const imports = useImports(project).data ?? [];
  const [dismissed, setDismissed] = useLocalStorage<string[]>({ key: `docsep-dismissed-${project}`, defaultValue: [] });
  return imports
    .filter(({ report }, index) => index === 0 || !report || report.problem_count)
    .filter(({ job }) => isActive(job) || !dismissed.includes(job.created_at))
    .map((upload) => (
      <ImportCard
        key={upload.job.id}
        upload={upload}
        onDismiss={() => setDismissed([...dismissed.slice(-50), upload.job.created_at])}
      />
    ));
}

export function ImportCard({ upload, onDismiss }: { upload: Schemas["Import"]; onDismiss?: () => void }) {
  const { id, project, job, source, report } = upload;
  const awaits = !upload.is_confirmed && job.status === "finished";
  return (
    <Paper p="sm" px="md" role="group" aria-label="Upload">
      <Stack gap="xs">
        <Group gap="sm" wrap="nowrap">
          {awaits ? <Badge color="orange">To confirm</Badge> : <JobBadge job={job} />}
          <Text size="sm" flex={1}>
            <b>Upload of {source}.</b> {report && summary(report)} {awaits && "Nothing is imported yet."}
          </Text>
          {onDismiss && (
            <Button component={Link} to={`/projects/${project}/imports/${id}`} variant="subtle" size="compact-sm">
              {awaits ? "See the preview" : "Details"}
            </Button>
          )}
          {onDismiss && !isActive(job) && <CloseButton aria-label="Dismiss" onClick={onDismiss} />}
        </Group>
        <JobProgress job={job} />
        {!!report?.problem_count && (
          <>
            <Text size="sm" fw={600} c="var(--danger)">
              {plural(report.problem_count, "document")} could not be stored.
            </Text>
            <Findings findings={report.problems} total={report.problem_count} />
          </>
        )}
      </Stack>
    </Paper>
  );
}

function summary({ added, annotated, unchanged, spans, links }: Schemas["ImportReport"]): string {
  return [
    `Added ${plural(added, "document")}.`,
    annotated && `Stored ${plural(spans, "span")} and ${plural(links, "link")} for ${plural(annotated, "document")}.`,
    unchanged && `${count(unchanged)} already here.`,
  ]
    .filter(Boolean)
    .join(" ");
}

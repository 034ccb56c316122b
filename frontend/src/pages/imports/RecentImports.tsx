import { Button, CloseButton, Group, List, Paper, ScrollArea, Stack, Text } from "@mantine/core";
import { useDisclosure, useLocalStorage } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";

import { isActive, useImports } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { count, plural } from "../../format";

/** The latest upload, and earlier ones that are still running or went wrong, until each is dismissed. */
export function RecentImports({ project }: { project: number }) {
  const imports = useImports(project).data ?? [];
  const [dismissed, setDismissed] = useLocalStorage<string[]>({ key: `docsep-dismissed-${project}`, defaultValue: [] });
  const queryClient = useQueryClient();
  const ended = imports
    .filter(({ job }) => !isActive(job))
    .map(({ job }) => job.id)
    .join();
  useEffect(() => {
    if (!ended) return;
    for (const subject of ["documents", "project"])
      void queryClient.invalidateQueries({ queryKey: [subject, project] });
  }, [ended, project, queryClient]);

  return imports
    .filter(({ job, report }, index) => index === 0 || job.status !== "finished" || report?.problem_count)
    .filter(({ job }) => isActive(job) || !dismissed.includes(job.created_at))
    .map((upload) => (
      <ImportCard
        key={upload.job.id}
        upload={upload}
        onDismiss={() => setDismissed([...dismissed.slice(-50), upload.job.created_at])}
      />
    ));
}

function ImportCard({
  upload: { job, files, report },
  onDismiss,
}: {
  upload: Schemas["Import"];
  onDismiss: () => void;
}) {
  const [showsNotices, notices] = useDisclosure();
  const unknown = Object.entries(report?.unknown_labels ?? {});
  return (
    <Paper p="sm" px="md" role="group" aria-label="Upload">
      <Stack gap="xs">
        <Group gap="sm" wrap="nowrap">
          <JobBadge job={job} />
          <Text size="sm" flex={1}>
            <b>Upload of {plural(files, "file")}.</b> {report && summary(report)}
          </Text>
          {!!report?.notices.length && (
            <Button variant="subtle" size="compact-sm" onClick={notices.toggle}>
              {showsNotices ? "Hide" : "Show"} notes
            </Button>
          )}
          {!isActive(job) && <CloseButton aria-label="Dismiss" onClick={onDismiss} />}
        </Group>
        <JobProgress job={job} />
        {!!report?.problem_count && (
          <>
            <Text size="sm" fw={600} c="var(--danger)">
              {plural(report.problem_count, "problem")}; everything else was imported
              {report.problem_count > report.problems.length && `. The first ${report.problems.length} are listed`}.
            </Text>
            <Findings findings={report.problems} />
          </>
        )}
        {unknown.length > 0 && (
          <Text size="sm">
            These link labels were kept, but have no meaning for order:{" "}
            {unknown.map(([label, links]) => `${label} (${count(links)})`).join(", ")}.
          </Text>
        )}
        {report && showsNotices && <Findings findings={report.notices} />}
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

function Findings({ findings }: { findings: Schemas["Problem"][] }) {
  return (
    <ScrollArea.Autosize mah={180} type="auto">
      <List size="sm" spacing={2}>
        {findings.map(({ file, line, message }, index) => (
          <List.Item key={index}>
            <b>
              {file}
              {line !== null && `, line ${line}`}:
            </b>{" "}
            {message}
          </List.Item>
        ))}
      </List>
    </ScrollArea.Autosize>
  );
}

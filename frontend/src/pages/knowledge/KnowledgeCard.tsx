import { ActionIcon, Group, List, Menu, Paper, Stack, Text } from "@mantine/core";
import { IconDots, IconRefresh, IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { confirm } from "../../components/confirm";
import { JobBadge, JobProgress } from "../../components/Jobs";
import { count, plural, when } from "../../format";

export function KnowledgeCard({ base }: { base: Schemas["KnowledgeListing"] }) {
  const { id, name, job, manifest } = base;
  const reindex = useMutation({ mutationFn: () => send(api.POST("/api/knowledge/{id}/", at(id))) });
  const remove = useMutation({ mutationFn: () => send(api.DELETE("/api/knowledge/{id}/", at(id))) });
  const askToRemove = () =>
    confirm(`Delete ${name}?`, "Finished runs keep their results, and the triples that they used.", "Delete", () =>
      remove.mutate(),
    );
  return (
    <Paper p="md" role="group" aria-label={name}>
      <Stack gap="xs" style={{ overflowWrap: "anywhere" }}>
        <Group gap="xs" wrap="nowrap" align="start">
          <Text fw={600} flex={1}>
            {name}
          </Text>
          <Menu position="bottom-end">
            <Menu.Target>
              <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${name}`}>
                <IconDots size={18} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item leftSection={<IconRefresh size={16} />} disabled={!manifest} onClick={() => reindex.mutate()}>
                Index again
              </Menu.Item>
              <Menu.Item leftSection={<IconTrash size={16} />} color="red" onClick={askToRemove}>
                Delete
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Group>
        <Group gap="xs">
          <JobBadge job={job} />
          <Text size="xs" c="dimmed">
            {when(job.created_at)}
          </Text>
        </Group>
        <JobProgress job={job} />
        {manifest && (
          <Text size="sm">
            {plural(manifest.events, "event")} and {plural(manifest.triples, "triple")}, searched with {manifest.engine}
          </Text>
        )}
        {manifest?.sources.map((source, at) => (
          <Losses key={at} source={source} />
        ))}
      </Stack>
    </Paper>
  );
}

function Losses({ source }: { source: Schemas["SourceReport"] }) {
  const leftOut = Object.entries(source.left_out).map(([reason, rows]) => `${reason} (${count(rows)})`);
  return (
    <>
      {leftOut.length > 0 && (
        <Text size="xs" c="dimmed">
          Left out of {source.name}: {leftOut.join(", ")}.
        </Text>
      )}
      {source.problem_count > 0 && (
        <details>
          <Text component="summary" size="sm" c="red.9" style={{ cursor: "pointer" }}>
            {plural(source.problem_count, "row")} of {source.name} could not be read
          </Text>
          <List size="xs" mt={4}>
            {source.problems.map(({ line, message }) => (
              <List.Item key={line}>
                Line {line}: {message}
              </List.Item>
            ))}
          </List>
        </details>
      )}
    </>
  );
}

import { ActionIcon, Badge, Box, Group, Paper, Text, Title, Tooltip } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

export function SectionHeading(props: { title: ReactNode; about?: ReactNode; children?: ReactNode }) {
  return (
    <Group justify="space-between" wrap="nowrap" gap="xl">
      <div>
        <Title order={2}>{props.title}</Title>
        <Text c="dimmed" size="sm">
          {props.about}
        </Text>
      </div>
      <Group gap="xs" wrap="nowrap" style={{ flexShrink: 0 }}>
        {props.children}
      </Group>
    </Group>
  );
}

interface WorkspaceProps {
  project: number;
  title: string;
  about: string;
  provenance?: string;
  /** The project's tab to go back to. */
  tab?: string;
  children?: ReactNode;
}

export function WorkspaceHeading({ project, title, about, provenance, tab = "", children }: WorkspaceProps) {
  useDocumentTitle(`${title} · DocSEP`);
  return (
    <Group component="header" wrap="nowrap" gap="sm">
      <ActionIcon
        component={Link}
        to={`/projects/${project}/${tab}`}
        variant="default"
        size="lg"
        aria-label={tab ? "Back" : "All documents"}
      >
        <IconArrowLeft size={18} />
      </ActionIcon>
      <Box flex={1} miw={0}>
        <Title order={1} size="h3" lineClamp={1}>
          {title}
        </Title>
        <Text c="dimmed" size="xs" truncate>
          {about}
          {provenance && ` · ${provenance}`}
        </Text>
      </Box>
      {children}
    </Group>
  );
}

export function Figure({ label, value, note }: { label: string; value: string; note?: ReactNode }) {
  return (
    <Paper p="md" role="group" aria-label={label}>
      <Text size="xs" c="dimmed" fw={600}>
        {label}
      </Text>
      <Text fz={28} fw={650} lh={1.35}>
        {value}
      </Text>
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </Paper>
  );
}

export function SampleBadge() {
  return (
    <Tooltip label="A model wrote these texts and their labels. Their people and places are invented.">
      <Badge color="orange">Model-written, model-labelled</Badge>
    </Tooltip>
  );
}

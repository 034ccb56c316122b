import { Badge, Button, type ButtonProps, Checkbox, Group, Table, Text } from "@mantine/core";
import { Link } from "react-router";

import type { Project, Schemas } from "../../api/types";
import { count } from "../../format";
import { stageName, STATUSES } from "../stages";
import { isOpen, isWithdrawn, WORK_STATUSES } from "../workStatuses";
import { DocumentMenu } from "./DocumentMenu";

interface Props {
  row: Schemas["DocumentRow"];
  project: Project;
  selected: boolean;
  onSelect: (selected: boolean) => void;
}

export function DocumentRow({ row, project, selected, onSelect }: Props) {
  const { role, stages } = project;
  const { progress } = row;
  const mine = row.assignments.findLast((assignment) => assignment.mine && assignment.in_reach);
  const stage = progress ? Math.min(progress.settled, stages.length - 1) : (mine ?? row.assignments.at(-1))!.stage;
  return (
    <Table.Tr>
      {role === "admin" && (
        <Table.Td>
          <Checkbox aria-label={`Select ${row.title}`} checked={selected} onChange={() => onSelect(!selected)} />
        </Table.Td>
      )}
      <Table.Td maw={320}>
        <Text size="sm" fw={550} truncate title={row.name}>
          {row.title}
        </Text>
      </Table.Td>
      <Table.Td ta="right" c="dimmed">
        {count(row.words)}
      </Table.Td>
      {stages.length > 1 && (
        <Table.Td>{progress?.status === "gold" ? "All closed" : stageName(project, stage)}</Table.Td>
      )}
      {progress && (
        <Table.Td w={150}>
          {progress.purpose === "real" ? (
            <Badge color={STATUSES[progress.status].colour}>{STATUSES[progress.status].label}</Badge>
          ) : (
            <Badge color="grape">For {progress.purpose === "test" ? "a test" : "practice"}</Badge>
          )}
        </Table.Td>
      )}
      <Table.Td>
        <Group gap={6}>
          {row.assignments
            .filter((assignment) => assignment.stage === stage)
            .map(({ work, annotator, status, reason }) => {
              const { label, icon: Icon, colour } = WORK_STATUSES[status];
              return (
                <Badge
                  key={work}
                  variant="outline"
                  color={colour}
                  title={reason ? `${label}: ${reason}` : label}
                  leftSection={<Icon size={13} aria-label={label} />}
                >
                  {progress ? isWithdrawn(status) ? <s>{annotator}</s> : annotator : label}
                </Badge>
              );
            })}
          {progress && progress.vacancies > 0 && (
            <Text size="xs" c="dimmed">
              {progress.vacancies} free
            </Text>
          )}
        </Group>
      </Table.Td>
      <Table.Td>
        <Group justify="end" gap={6} wrap="nowrap">
          {mine && isOpen(mine.status) && (
            <Go to={`/work/${mine.work}`}>{mine.status === "new" ? "Annotate" : "Continue"}</Go>
          )}
          {mine && !isOpen(mine.status) && !progress && (
            <Go to={`/work/${mine.work}`} variant="default">
              View
            </Go>
          )}
          {progress?.status === "adjudicating" && !row.blind && (
            <Go to={`/documents/${row.id}/adjudication`}>Adjudicate</Go>
          )}
          {row.gold && progress?.status === "gold" && (
            <Go to={`/work/${row.gold}?graph`} variant="default">
              Graph
            </Go>
          )}
          {progress && <DocumentMenu row={row} progress={progress} project={project} />}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function Go(props: ButtonProps & { to: string }) {
  return <Button component={Link} size="xs" {...props} />;
}

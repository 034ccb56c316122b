import { ActionIcon, Badge, Button, type ButtonProps, Checkbox, Group, Menu, Table, Text } from "@mantine/core";
import { IconCircleCheck, IconCircleDashed, IconDots, IconProgress } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { confirm } from "../../components/confirm";
import { count } from "../../format";
import { STAGES } from "../stages";

const STATUSES = {
  new: { label: "Not started", icon: IconCircleDashed, colour: "gray" },
  started: { label: "In progress", icon: IconProgress, colour: "blue" },
  submitted: { label: "Submitted", icon: IconCircleCheck, colour: "teal" },
  gold: { label: "Gold", icon: IconCircleCheck, colour: "teal" },
};

interface Props {
  row: Schemas["DocumentRow"];
  role: Schemas["Role"];
  selected: boolean;
  onSelect: (selected: boolean) => void;
}

export function DocumentRow({ row, role, selected, onSelect }: Props) {
  const mine = row.assignments.find((assignment) => assignment.mine);
  return (
    <Table.Tr>
      {role === "admin" && (
        <Table.Td>
          <Checkbox aria-label={`Select ${row.title}`} checked={selected} onChange={() => onSelect(!selected)} />
        </Table.Td>
      )}
      <Table.Td maw={380}>
        <Text size="sm" fw={550} truncate title={row.name}>
          {row.title}
        </Text>
      </Table.Td>
      <Table.Td ta="right" c="dimmed">
        {count(row.words)}
      </Table.Td>
      {row.stage && (
        <Table.Td w={150}>
          <Badge color={STAGES[row.stage].colour}>{STAGES[row.stage].label}</Badge>
        </Table.Td>
      )}
      <Table.Td>
        <Group gap={6}>
          {row.assignments.map(({ work, annotator, status }) => {
            const { label, icon: Icon, colour } = STATUSES[status];
            return (
              <Badge
                key={work}
                variant="outline"
                color={colour}
                title={label}
                leftSection={<Icon size={13} aria-label={label} />}
              >
                {role === "annotator" ? label : annotator}
              </Badge>
            );
          })}
        </Group>
      </Table.Td>
      <Table.Td>
        <Group justify="end" gap={6} wrap="nowrap">
          {row.blind && mine && <Go to={`/work/${mine.work}`}>{mine.status === "new" ? "Annotate" : "Continue"}</Go>}
          {role === "annotator" && !row.blind && mine && (
            <Go to={`/work/${mine.work}`} variant="default">
              View
            </Go>
          )}
          {row.stage === "adjudicating" && <Go to={`/documents/${row.id}/adjudication`}>Adjudicate</Go>}
          {row.gold && (
            <Go to={`/work/${row.gold}?graph`} variant="default">
              Graph
            </Go>
          )}
          {role !== "annotator" && <MoreMenu row={row} isAdmin={role === "admin"} />}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function Go(props: ButtonProps & { to: string }) {
  return <Button component={Link} size="xs" {...props} />;
}

function MoreMenu({ row, isAdmin }: { row: Schemas["DocumentRow"]; isAdmin: boolean }) {
  const unassign = useMutation({ mutationFn: (work: number) => send(api.DELETE("/api/work/{id}/", at(work))) });
  const remove = useMutation({ mutationFn: () => send(api.DELETE("/api/documents/{id}/", at(row.id))) });
  const visible = row.blind ? [] : row.assignments.filter(({ status }) => status !== "new");
  const pages = [
    ...(row.gold ? [{ to: `/work/${row.gold}`, label: "Open gold" }] : []),
    ...(row.gold && visible.length ? [{ to: `/documents/${row.id}/adjudication`, label: "Review adjudication" }] : []),
    ...visible.map(({ work, annotator }) => ({ to: `/work/${work}`, label: `Open ${annotator}'s work` })),
  ];
  const askToRemove = () =>
    confirm(`Delete ${row.title}?`, "Annotations that were uploaded with it go too.", "Delete", () => remove.mutate());
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={`More for ${row.title}`}
          disabled={!isAdmin && !pages.length}
        >
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {pages.map(({ to, label }) => (
          <Menu.Item key={to} component={Link} to={to}>
            {label}
          </Menu.Item>
        ))}
        {isAdmin &&
          row.assignments
            .filter(({ status }) => status === "new")
            .map(({ work, annotator }) => (
              <Menu.Item key={work} onClick={() => unassign.mutate(work)}>
                Unassign {annotator}
              </Menu.Item>
            ))}
        {isAdmin && (
          <Menu.Item color="red" onClick={askToRemove}>
            Delete document
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

import { ActionIcon, Menu } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Fragment, useState } from "react";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import type { Project, Schemas } from "../../api/types";
import { confirm } from "../../components/confirm";
import { stageName } from "../stages";
import { isOpen, isWithdrawn } from "../workStatuses";
import { ReassignDialog } from "./ReassignDialog";
import { useReopening } from "./useReopening";

interface Props {
  row: Schemas["DocumentRow"];
  progress: Schemas["DocumentProgress"];
  project: Project;
}

export function DocumentMenu({ row, progress, project }: Props) {
  const [moving, setMoving] = useState<Schemas["Assignment"]>();
  const reopening = useReopening(project.id);
  const unassign = useMutation({
    mutationFn: (work: number) => send(api.DELETE("/api/work/{id}/assignment/", at(work))),
  });
  const keepGold = useMutation({ mutationFn: () => send(api.POST("/api/documents/{id}/closing/", at(row.id))) });
  const remove = useMutation({ mutationFn: () => send(api.DELETE("/api/documents/{id}/", at(row.id))) });
  const [isAdmin, { settled, reached, vacancies, purpose }] = [project.role === "admin", progress];

  const go = (label: string, to: string) => (
    <Menu.Item key={to} component={Link} to={to}>
      {label}
    </Menu.Item>
  );
  const act = (label: string, onClick: () => void) => (
    <Menu.Item key={label} onClick={onClick}>
      {label}
    </Menu.Item>
  );
  function ofStage(stage: number) {
    const here = row.assignments.filter((assignment) => assignment.stage === stage);
    const isComparable =
      here.some(({ status }) => status === "submitted") && !here.some(({ status }) => isOpen(status));
    const movable =
      isAdmin && stage === settled
        ? here.filter(({ status }) => isOpen(status) || (isWithdrawn(status) && vacancies > 0))
        : [];
    return [
      !row.blind &&
        isComparable &&
        stage <= settled &&
        go(
          stage < settled ? "Review adjudication" : vacancies > 0 ? "Adjudicate with fewer annotators" : "Adjudicate",
          `/documents/${row.id}/adjudication?stage=${stage}`,
        ),
      ...here
        .filter(({ status, in_reach }) => in_reach && status !== "new")
        .map(({ work, annotator }) => go(`Open ${annotator}'s work`, `/work/${work}`)),
      ...movable.map((assignment) => act(`Reassign from ${assignment.annotator}`, () => setMoving(assignment))),
      ...movable
        .filter(({ status }) => isOpen(status))
        .map(({ work, annotator }) => act(`Unassign ${annotator}`, () => unassign.mutate(work))),
      !row.blind &&
        stage < settled &&
        purpose === "real" &&
        act("Reopen this stage", () => reopening.start({ documents: [row.id], stage })),
    ].filter(Boolean);
  }
  const sections = project.stages.map((_, stage) => ofStage(stage));
  const askToRemove = () =>
    confirm(`Delete ${row.title}?`, "Annotations that were uploaded with it go too.", "Delete", () => remove.mutate());
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`More for ${row.title}`}
            disabled={!isAdmin && !row.gold && !sections.flat().length}
          >
            <IconDots size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown mah="70vh" style={{ overflow: "auto" }}>
          {row.gold && go("Open gold", `/work/${row.gold}`)}
          {row.gold && settled < reached && act("Close with the gold as it is", () => keepGold.mutate())}
          {sections.map((items, stage) => (
            <Fragment key={stage}>
              {sections.length > 1 && items.length > 0 && <Menu.Label>{stageName(project, stage)}</Menu.Label>}
              {items}
            </Fragment>
          ))}
          {isAdmin &&
            !row.blind &&
            go(
              "What happens next",
              `/projects/${project.id}/runs/next?document=${row.id}&title=${encodeURIComponent(row.title)}`,
            )}
          {isAdmin && (
            <Menu.Item color="red" onClick={askToRemove}>
              Delete document
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {moving && (
        <ReassignDialog
          project={project.id}
          work={moving.work}
          stage={moving.stage}
          from={moving.annotator}
          onClose={() => setMoving(undefined)}
        />
      )}
    </>
  );
}

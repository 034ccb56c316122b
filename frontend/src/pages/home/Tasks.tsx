import { Button, Group, Loader, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { useTasks } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { ErrorMessage } from "../../components/States";

type Task = Schemas["Task"];

/** Those with no address first ask the server for the work to open. */
function wayOf({ action, target }: Task, project: number): [label: string, address?: string] | undefined {
  const [work, home] = [`/work/${target}`, `/projects/${project}`];
  const ways: Record<Task["action"], ReturnType<typeof wayOf>> = {
    revise: ["Revise", work],
    continue: ["Continue", work],
    annotate: ["Annotate", work],
    practice: ["Practise"],
    test: ["Take the test"],
    take: ["Take one"],
    answer: ["Answer", `/checks/${target}/answers`],
    adjudicate: ["Adjudicate", `/documents/${target}/adjudication`],
    settle: ["Settle", `${home}/checks/${target}`],
    publish: ["Finish", `${home}/checks/${target}`],
    upload: ["Upload", home],
    invite: ["Invite", `${home}/people`],
    assign: ["Assign", `${home}?status=unassigned&stage=${target}`],
    "set-up-test": ["Set up", `${home}/setup/qualification?stage=${target}`],
    "review-test": ["Review", `${home}/setup/qualification?stage=${target}`],
    none: undefined,
  };
  return ways[action];
}

export function Tasks({ project }: { project: number }) {
  const { data, error } = useTasks(project);
  if (!data) return error ? <ErrorMessage message={error.message} /> : <Loader size="sm" aria-label="Loading" />;
  if (!data.length) return <Text size="sm">Nothing waits for you.</Text>;
  return <TaskList project={project} tasks={data} />;
}

export function TaskList({ project, tasks }: { project: number; tasks: Task[] }) {
  const navigate = useNavigate();
  const begin = useMutation({
    mutationFn: ({ action, target: stage }: Task) =>
      send(
        action === "take"
          ? api.POST("/api/projects/{id}/next/", at(project))
          : api.POST("/api/projects/{id}/exercise/", { ...at(project), body: { stage } }),
      ),
    meta: { keepsCache: true },
    onSuccess: ({ work }) => navigate(`/work/${work}`),
  });
  const first = tasks.find(({ action }) => action !== "none");
  return (
    <Stack gap="xs" role="list" aria-label="Next for you">
      {tasks.map((task, index) => {
        const [label, address] = wayOf(task, project) ?? [];
        const look = { size: "xs", flex: "none", miw: 104, variant: task === first ? "filled" : "default" };
        return (
          <Group key={index} role="listitem" wrap="nowrap" justify="space-between">
            <div style={{ minWidth: 0 }}>
              <Text size="sm" fw={550} truncate>
                {task.title}
              </Text>
              <Text size="xs" c="dimmed" lineClamp={2}>
                {task.note}
              </Text>
            </div>
            {address ? (
              <Button {...look} component={Link} to={address}>
                {label}
              </Button>
            ) : (
              label && (
                <Button
                  {...look}
                  loading={begin.isPending && begin.variables === task}
                  onClick={() => begin.mutate(task)}
                >
                  {label}
                </Button>
              )
            )}
          </Group>
        );
      })}
    </Stack>
  );
}

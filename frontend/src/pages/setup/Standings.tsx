import { Anchor, Badge, Button, Group, Paper, Table, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { NONE, share } from "../../format";

const OUTCOMES = {
  running: ["Taking the test", "blue"],
  passed: ["Passed", "teal"],
  failed: ["Failed", "red"],
  waived: ["Excused", "teal"],
  revoked: ["Revoked", "red"],
  retake: ["May try again", "gray"],
};

interface Props {
  stage: number;
  people: Schemas["Standing"][];
  qualifying: boolean;
  practice: number;
}

export function Standings({ stage, people, qualifying, practice }: Props) {
  const rule = useMutation({
    mutationFn: ({ member, outcome }: { member: number; outcome: Schemas["Ruling"]["outcome"] }) =>
      send(api.POST("/api/members/{id}/qualification/", { ...at(member), body: { stage, outcome } })),
  });
  if (!people.length)
    return (
      <Paper p="md">
        <Text size="sm" c="dimmed">
          This project has no annotators yet.
        </Text>
      </Paper>
    );
  return (
    <Paper>
      <Table
        data={{
          head: ["Annotator", "Standing", "Practice", "Test scores", "Actions"],
          body: people.map(({ member, username, qualified, practised, attempts }) => {
            const latest = attempts.at(-1)?.outcome;
            const [standing, colour] = latest
              ? OUTCOMES[latest]
              : [qualifying ? "Not tested" : "No test needed", "gray"];
            const scored = attempts.filter(({ score }) => score !== null);
            const button = (label: string, outcome: Schemas["Ruling"]["outcome"]) => (
              <Button size="xs" variant="default" onClick={() => rule.mutate({ member, outcome })}>
                {label}
              </Button>
            );
            return [
              <b>{username}</b>,
              <Badge color={colour}>{standing}</Badge>,
              practice ? `${practised} of ${practice}` : NONE,
              scored.length ? (
                <Group gap="sm">
                  {scored.map(({ score, works, created_at }) => (
                    <span key={created_at}>
                      {works.map((work, part) => (
                        <Anchor key={work} component={Link} to={`/work/${work}/feedback`} size="sm" mr={4}>
                          {part ? `(part ${part + 1})` : share(score)}
                        </Anchor>
                      ))}
                    </span>
                  ))}
                </Group>
              ) : (
                NONE
              ),
              <Group gap={6}>
                {(latest === "failed" || latest === "revoked") && button("Allow another try", "retake")}
                {qualifying && !qualified && button("Excuse from the test", "waived")}
                {qualifying &&
                  (qualified || latest === "running") &&
                  button(qualified ? "Revoke" : "Call off", "revoked")}
              </Group>,
            ];
          }),
        }}
      />
    </Paper>
  );
}

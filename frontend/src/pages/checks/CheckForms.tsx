import { NativeSelect, NumberInput, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { useDatasets, useMembers } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { PeopleChoice } from "../../components/PeopleChoice";
import { Loaded } from "../../components/States";
import { capitalise, plural } from "../../format";

function TwoCheckers({
  project,
  ...choice
}: {
  project: number;
  value: number[];
  onChange: (users: number[]) => void;
}) {
  const members = useMembers(project).data?.filter(({ role }) => role !== "admin") ?? [];
  return (
    <PeopleChoice
      label="Two checkers"
      description="Best are people who have not annotated these documents. Admins can read the key, so they cannot check."
      members={members}
      describe={({ role, submitted }) => `${capitalise(role)}, ${plural(submitted, "document")} submitted`}
      {...choice}
    />
  );
}

export function NewCheckForm({ project, dataset: first }: { project: number; dataset?: number }) {
  const navigate = useNavigate();
  const query = useDatasets(project);
  const targets = (query.data ?? []).flatMap(({ id, number, manifest }) =>
    (["test", "validation"] as const).flatMap((split) => {
      const questions = manifest?.counts[split];
      return questions ? [{ id, split, label: `Dataset ${number}, ${split}: ${plural(questions, "question")}` }] : [];
    }),
  );
  const [label, setLabel] = useState<string>();
  const target = targets.find((found) => (label ? found.label === label : found.id === first)) ?? targets[0];
  const [size, setSize] = useState<number | string>("");
  const [checkers, setCheckers] = useState<number[]>([]);
  const start = useMutation({
    mutationFn: () =>
      send(
        api.POST("/api/datasets/{id}/checks/", {
          ...at(target!.id),
          body: { split: target!.split, size: Number(size) || null, checkers },
        }),
      ),
    meta: IN_FORM,
    onSuccess: ({ id }) => navigate(`/projects/${project}/checks/${id}`),
  });
  return (
    <Loaded query={query}>
      {() =>
        target ? (
          <Form mutation={start} submit="Start" disabled={checkers.length !== 2}>
            <NativeSelect
              label="Questions"
              value={target.label}
              data={targets.map((found) => found.label)}
              onChange={(event) => setLabel(event.target.value)}
            />
            <NumberInput
              label="Random sample of"
              placeholder="All of them"
              min={1}
              allowDecimal={false}
              value={size}
              onChange={setSize}
            />
            <TwoCheckers project={project} value={checkers} onChange={setCheckers} />
          </Form>
        ) : (
          <Text size="sm">First build a dataset that has validation or test questions.</Text>
        )
      }
    </Loaded>
  );
}

export function CheckersForm({ check, onDone }: { check: Schemas["CheckReport"]; onDone: () => void }) {
  const [checkers, setCheckers] = useState(check.checkers.map(({ user }) => user));
  const change = useMutation({
    mutationFn: () => send(api.PUT("/api/checks/{id}/", { ...at(check.id), body: { checkers } })),
    meta: IN_FORM,
    onSuccess: onDone,
  });
  return (
    <Form mutation={change} submit="Save" disabled={checkers.length !== 2}>
      <Text size="sm">
        A new checker starts from the first question. The answers of someone who is replaced are kept, but not used.
      </Text>
      <TwoCheckers project={check.project} value={checkers} onChange={setCheckers} />
    </Form>
  );
}

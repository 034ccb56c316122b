import { Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useMembers } from "../../api/queries";
import type { Project } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { PeopleChoice } from "../../components/PeopleChoice";
import { Loaded } from "../../components/States";
import { capitalise, listed, plural } from "../../format";
import { stageName } from "../stages";

export function AssignForm({
  project,
  documents,
  onDone,
}: {
  project: Project;
  documents: number[];
  onDone: () => void;
}) {
  const members = useMembers(project.id);
  const [chosen, setChosen] = useState<number[]>();
  const annotators = chosen ?? members.data?.filter(({ role }) => role === "annotator").map(({ user }) => user) ?? [];
  const assign = useMutation({
    mutationFn: () =>
      send(api.POST("/api/projects/{id}/assignments/", { ...at(project.id), body: { documents, annotators } })),
    meta: IN_FORM,
    onSuccess({ added }) {
      notifications.show({
        message: added ? `Made ${plural(added, "assignment")}.` : "Those documents have no free place.",
      });
      onDone();
    },
  });
  return (
    <Loaded query={members}>
      {(everyone) => (
        <Form mutation={assign} submit={`Assign ${plural(documents.length, "document")}`} disabled={!annotators.length}>
          <Text size="sm">
            The free places at each document's current stage go to whichever of these people have the fewest documents
            so far.
          </Text>
          <PeopleChoice
            label="People"
            members={everyone}
            value={annotators}
            onChange={setChosen}
            describe={({ role, assigned, qualified }) => {
              const barred = qualified.flatMap((passed, stage) =>
                passed ? [] : [stageName(project, stage).toLowerCase()],
              );
              return `${capitalise(role)}, ${plural(assigned, "document")}${barred.length ? `. Not qualified for ${listed(barred)}` : ""}`;
            }}
          />
        </Form>
      )}
    </Loaded>
  );
}

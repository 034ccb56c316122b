import { Checkbox, NumberInput, Stack } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import { useMembers } from "../../api/queries";
import { Form, IN_FORM } from "../../components/Form";
import { Loaded } from "../../components/States";
import { capitalise, plural } from "../../format";

export function AssignForm({
  project,
  documents,
  onDone,
}: {
  project: number;
  documents: number[];
  onDone: () => void;
}) {
  const members = useMembers(project);
  const [chosen, setChosen] = useState<string[]>();
  const [perDocument, setPerDocument] = useState<number | string>(2);
  const people =
    chosen ?? members.data?.filter(({ role }) => role === "annotator").map(({ user }) => String(user)) ?? [];
  const assign = useMutation({
    mutationFn() {
      const body = { documents, annotators: people.map(Number), per_document: Number(perDocument) };
      return send(api.POST("/api/projects/{id}/assignments/", { ...at(project), body }));
    },
    meta: IN_FORM,
    onSuccess({ added }) {
      notifications.show({
        message: added ? `Made ${plural(added, "assignment")}.` : "Those documents already have enough annotators.",
      });
      onDone();
    },
  });
  return (
    <Loaded query={members}>
      {(everyone) => (
        <Form mutation={assign} submit={`Assign ${plural(documents.length, "document")}`} disabled={!people.length}>
          <Checkbox.Group
            label="People"
            description="Each document goes to whichever of them have the fewest so far."
            value={people}
            onChange={setChosen}
          >
            <Stack gap="xs" mt="xs">
              {everyone.map(({ user, username, role, assigned }) => (
                <Checkbox
                  key={user}
                  value={String(user)}
                  label={username}
                  description={`${capitalise(role)}, ${plural(assigned, "document")}`}
                />
              ))}
            </Stack>
          </Checkbox.Group>
          <NumberInput
            label="Annotators per document"
            description="Agreement needs at least two."
            min={1}
            max={10}
            allowDecimal={false}
            required
            value={perDocument}
            onChange={setPerDocument}
          />
        </Form>
      )}
    </Loaded>
  );
}

import { Modal, NativeSelect, Text } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";

import { api, at, send } from "../../api/client";
import { useMembers } from "../../api/queries";
import { Form, IN_FORM } from "../../components/Form";

interface Props {
  project: number;
  work: number;
  stage: number;
  from: string;
  onClose: () => void;
}

export function ReassignDialog({ project, work, stage, from, onClose }: Props) {
  const qualified = useMembers(project).data?.filter((member) => member.qualified[stage]) ?? [];
  const [annotator, setAnnotator] = useInputState("");
  const reassign = useMutation({
    mutationFn: () =>
      send(api.PUT("/api/work/{id}/assignment/", { ...at(work), body: { annotator: Number(annotator) } })),
    meta: IN_FORM,
    onSuccess: onClose,
  });
  return (
    <Modal opened onClose={onClose} title="Reassign">
      <Form mutation={reassign} submit="Reassign" disabled={!annotator}>
        <Text size="sm">The new annotator starts afresh. What {from} has done is kept, but not used.</Text>
        <NativeSelect
          label="Give it to"
          data-autofocus
          value={annotator}
          onChange={setAnnotator}
          data={[
            { value: "", label: "Choose someone" },
            ...qualified.map(({ user, username }) => ({ value: String(user), label: username })),
          ]}
        />
      </Form>
    </Modal>
  );
}

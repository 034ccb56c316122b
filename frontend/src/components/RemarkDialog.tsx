import { Modal, Textarea } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { api, at, send } from "../api/client";
import { Form, IN_FORM } from "./Form";

const KINDS = {
  return: {
    action: "Send back",
    label: "What should they change?",
    about: "They read this beside the text. Decisions on items that they leave alone are kept.",
    done: "The work has gone back.",
  },
  skip: {
    action: "Skip",
    label: "Why are you skipping it?",
    about: "The document goes to someone else, and the project's admins read your reason.",
    done: "Skipped.",
  },
};

interface Props {
  kind: keyof typeof KINDS;
  project: number;
  work: number;
  onClose: () => void;
}

export function RemarkDialog({ kind, project, work, onClose }: Props) {
  const { action, label, about, done } = KINDS[kind];
  const navigate = useNavigate();
  const [text, setText] = useInputState("");
  const mutation = useMutation({
    mutationFn: () => send(api.POST(`/api/work/{id}/${kind}/`, { ...at(work), body: { text } })),
    meta: { ...IN_FORM, keepsCache: true },
    onSuccess() {
      notifications.show({ message: done });
      void navigate(`/projects/${project}`);
    },
  });
  return (
    <Modal opened onClose={onClose} title={action}>
      <Form mutation={mutation} submit={action} disabled={!text.trim()}>
        <Textarea
          label={label}
          description={about}
          data-autofocus
          autosize
          minRows={3}
          maxLength={5000}
          value={text}
          onChange={setText}
        />
      </Form>
    </Modal>
  );
}

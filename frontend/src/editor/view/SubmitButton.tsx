import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { listed, plural } from "../../format";
import { unlinkedEvents } from "../state/annotations";
import type { Editor } from "../state/editor";
import { Contradictions } from "./panels/Contradictions";
import { useEditorState } from "./useEditor";

export function SubmitButton({ editor }: { editor: Editor }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button data-part="submit" onClick={open}>
        Submit
      </Button>
      <Modal opened={opened} onClose={close} title="Submit this document?">
        <Question editor={editor} close={close} />
      </Modal>
    </>
  );
}

function Question({ editor, close }: { editor: Editor; close: () => void }) {
  const { work } = editor;
  const { annotations, unsaved } = useEditorState(editor, ({ annotations, unsaved }) => ({ annotations, unsaved }));
  const navigate = useNavigate();
  const submit = useMutation({
    mutationFn: () => send(api.POST("/api/work/{id}/submission/", at(work.id))),
    onSuccess() {
      notifications.show({ color: "teal", message: `Submitted ${work.title}.` });
      void navigate(work.purpose === "practice" ? `/work/${work.id}/feedback` : `/projects/${work.project}`);
    },
  });
  const isConsistent = !editor.timelineOf(annotations.links).contradictions().length;
  const links = [...annotations.links.values()].filter((link) => editor.mayChange(link)).length;
  const counts = [
    ...(editor.offered.spans.length ? [plural(annotations.spans.size, "span")] : []),
    ...(work.stage === "spans" ? [] : [plural(links, work.stage === "causal" ? "causal link" : "link")]),
  ];
  const unlinked = unlinkedEvents(annotations).length;
  return (
    <Stack>
      <Text size="sm">
        It has {listed(counts)}.{" "}
        {unlinked > 0 && links > 0 && work.stage !== "causal" && `There is no link on ${plural(unlinked, "event")}. `}
        {unsaved > 0 && "It can be submitted once every edit is saved."}
      </Text>
      <Contradictions editor={editor} annotations={annotations} onGo={close} />
      <Group justify="end">
        <Button variant="default" data-autofocus={!isConsistent || undefined} onClick={close}>
          Keep working
        </Button>
        <Button
          data-autofocus={isConsistent || undefined}
          disabled={unsaved > 0}
          loading={submit.isPending}
          onClick={() => submit.mutate()}
        >
          {isConsistent ? "Submit" : "Submit anyway"}
        </Button>
      </Group>
    </Stack>
  );
}

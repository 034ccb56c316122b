import { ActionIcon, Badge, Button } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { IconArrowBackUp, IconArrowForwardUp, IconLock, IconSitemap } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import { confirm } from "../../components/confirm";
import { WorkspaceHeading } from "../../components/Headings";
import { plural } from "../../format";
import { SaveState } from "./SaveState";
import type { Editor } from "./useEditor";

export function EditorToolbar({ editor, isMine }: { editor: Editor; isMine: boolean }) {
  const { work, session, annotations, unsaved } = editor;
  const navigate = useNavigate();
  const submit = useMutation({
    mutationFn: () => send(api.POST("/api/work/{id}/submission/", at(work.id))),
    onSuccess() {
      notifications.show({ color: "teal", message: `Submitted ${work.title}.` });
      void navigate(`/projects/${work.project}`);
    },
  });
  const reopen = useMutation({ mutationFn: () => send(api.DELETE("/api/work/{id}/submission/", at(work.id))) });
  const askToSubmit = () =>
    confirm(
      "Submit this document?",
      `It has ${plural(annotations.spans.size, "span")} and ${plural(annotations.links.size, "link")}. Submitted work is compared with the other annotators'.`,
      "Submit",
      () => submit.mutate(),
    );
  const about = work.status === "gold" ? "Gold" : isMine ? "Your annotations" : `Annotations by ${work.annotator}`;

  return (
    <WorkspaceHeading project={work.project} title={work.title} about={about} provenance={work.provenance}>
      {work.may_edit ? (
        <>
          <SaveState unsaved={unsaved} trouble={editor.trouble} />
          <ActionIcon.Group>
            <ActionIcon
              variant="default"
              size={36}
              aria-label="Undo"
              title="Undo (Ctrl+Z)"
              disabled={!editor.undoable.length}
              onClick={() => session.undo()}
            >
              <IconArrowBackUp size={18} />
            </ActionIcon>
            <ActionIcon
              variant="default"
              size={36}
              aria-label="Redo"
              title="Redo (Ctrl+Shift+Z)"
              disabled={!editor.redoable.length}
              onClick={() => session.redo()}
            >
              <IconArrowForwardUp size={18} />
            </ActionIcon>
          </ActionIcon.Group>
        </>
      ) : (
        <Badge size="lg" color="gray" leftSection={<IconLock size={14} />}>
          {work.status === "submitted" ? "Submitted" : "Read only"}
        </Badge>
      )}
      {work.status === "gold" && (
        <Button
          component={Link}
          to={`/documents/${work.document}/graph`}
          variant="default"
          leftSection={<IconSitemap size={16} />}
        >
          Graph
        </Button>
      )}
      {work.may_edit && isMine && (
        <Button disabled={unsaved > 0} loading={submit.isPending} onClick={askToSubmit}>
          Submit
        </Button>
      )}
      {work.may_reopen && (
        <Button variant="default" loading={reopen.isPending} onClick={() => reopen.mutate()}>
          {isMine ? "Reopen" : "Send back"}
        </Button>
      )}
    </WorkspaceHeading>
  );
}

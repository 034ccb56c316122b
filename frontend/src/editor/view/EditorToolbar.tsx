import { ActionIcon, Badge, Button } from "@mantine/core";
import { IconArrowBackUp, IconArrowForwardUp, IconLock } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";

import { api, at, send } from "../../api/client";
import { WorkspaceHeading } from "../../components/Headings";
import { travel } from "../state/actions";
import type { Editor } from "../state/editor";
import { KeyList } from "./KeyList";
import { SaveState } from "./SaveState";
import { SubmitButton } from "./SubmitButton";
import { useEditorState } from "./useEditor";

export function EditorToolbar({ editor, isMine }: { editor: Editor; isMine: boolean }) {
  const { work } = editor;
  const reopen = useMutation({ mutationFn: () => send(api.DELETE("/api/work/{id}/submission/", at(work.id))) });
  const about = work.status === "gold" ? "Gold" : isMine ? "Your annotations" : `Annotations by ${work.annotator}`;
  return (
    <WorkspaceHeading project={work.project} title={work.title} about={about} provenance={work.provenance}>
      <Saving editor={editor} />
      {work.may_edit ? (
        <UndoButtons editor={editor} />
      ) : (
        <Badge size="lg" color="gray" flex="none" leftSection={<IconLock size={14} />}>
          {work.status === "submitted" ? "Submitted" : "Read only"}
        </Badge>
      )}
      <KeyList editor={editor} />
      {work.may_edit && isMine && <SubmitButton editor={editor} />}
      {work.may_reopen && (
        <Button variant="default" loading={reopen.isPending} onClick={() => reopen.mutate()}>
          {isMine ? "Reopen" : "Send back"}
        </Button>
      )}
    </WorkspaceHeading>
  );
}

function Saving({ editor }: { editor: Editor }) {
  const state = useEditorState(editor, ({ unsaved, trouble }) => ({ unsaved, trouble }));
  return (editor.work.may_edit || state.unsaved > 0) && <SaveState {...state} />;
}

function UndoButtons({ editor }: { editor: Editor }) {
  const { canUndo, canRedo } = useEditorState(editor, ({ canUndo, canRedo }) => ({ canUndo, canRedo }));
  const look = { variant: "default", size: 36 };
  return (
    <ActionIcon.Group>
      <ActionIcon {...look} aria-label="Undo" disabled={!canUndo} onClick={() => travel(editor, "undo")}>
        <IconArrowBackUp size={18} />
      </ActionIcon>
      <ActionIcon {...look} aria-label="Redo" disabled={!canRedo} onClick={() => travel(editor, "redo")}>
        <IconArrowForwardUp size={18} />
      </ActionIcon>
    </ActionIcon.Group>
  );
}

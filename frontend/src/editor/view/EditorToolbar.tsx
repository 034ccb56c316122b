import { Badge, Button } from "@mantine/core";
import { IconLock } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, at, send } from "../../api/client";
import { WorkspaceHeading } from "../../components/Headings";
import { RemarkDialog } from "../../components/RemarkDialog";
import { UndoButtons } from "../../components/UndoButtons";
import { STAGE_NAMES } from "../../pages/stages";
import { isOpen, WORK_STATUSES } from "../../pages/workStatuses";
import { travel } from "../state/actions";
import type { Editor } from "../state/editor";
import { KeyList } from "./KeyList";
import { SaveState } from "./SaveState";
import { SubmitButton } from "./SubmitButton";
import { useEditorState } from "./useEditor";

export function EditorToolbar({ editor, isMine }: { editor: Editor; isMine: boolean }) {
  const { work } = editor;
  const reopen = useMutation({ mutationFn: () => send(api.DELETE("/api/work/{id}/submission/", at(work.id))) });
  const [remark, setRemark] = useState<"skip" | "return">();
  const about = [
    work.status === "gold" ? "Gold" : isMine ? "Your annotations" : `Annotations by ${work.annotator}`,
    { real: "", practice: "Practice", test: "Qualification test" }[work.purpose],
    work.stage && work.stage !== "all" && STAGE_NAMES[work.stage],
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <WorkspaceHeading project={work.project} title={work.title} about={about} provenance={work.provenance}>
      <Saving editor={editor} />
      {work.may_edit ? (
        <Undoing editor={editor} />
      ) : (
        <Badge size="lg" color="gray" flex="none" leftSection={<IconLock size={14} />}>
          {isOpen(work.status) ? "Read only" : WORK_STATUSES[work.status].label}
        </Badge>
      )}
      <KeyList editor={editor} />
      {isMine && isOpen(work.status) && work.purpose === "real" && (
        <SkipButton editor={editor} onClick={() => setRemark("skip")} />
      )}
      {work.may_edit && isMine && <SubmitButton editor={editor} />}
      {work.may_reopen && (
        <Button variant="default" loading={reopen.isPending} onClick={() => reopen.mutate()}>
          Reopen
        </Button>
      )}
      {work.may_send_back && (
        <Button variant="default" flex="none" onClick={() => setRemark("return")}>
          Send back
        </Button>
      )}
      {work.may_compare && (
        <Button component={Link} to={`/work/${work.id}/feedback`} flex="none">
          Compare with gold
        </Button>
      )}
      {remark && (
        <RemarkDialog kind={remark} project={work.project} work={work.id} onClose={() => setRemark(undefined)} />
      )}
    </WorkspaceHeading>
  );
}

function SkipButton({ editor, onClick }: { editor: Editor; onClick: () => void }) {
  const isBehind = useEditorState(editor, ({ unsaved, trouble }) => unsaved > 0 && trouble !== null);
  return (
    <Button variant="default" flex="none" disabled={isBehind} onClick={onClick}>
      Skip
    </Button>
  );
}

function Saving({ editor }: { editor: Editor }) {
  const state = useEditorState(editor, ({ unsaved, trouble }) => ({ unsaved, trouble }));
  return (editor.work.may_edit || state.unsaved > 0) && <SaveState {...state} />;
}

function Undoing({ editor }: { editor: Editor }) {
  const steps = useEditorState(editor, ({ canUndo, canRedo }) => ({ canUndo, canRedo }));
  return <UndoButtons {...steps} travel={(way) => travel(editor, way)} />;
}

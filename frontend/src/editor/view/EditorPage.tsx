import { Alert, Box } from "@mantine/core";
import { type HotkeyItem, useHotkeys } from "@mantine/hooks";
import { IconAlertTriangle, IconCloudOff } from "@tabler/icons-react";
import { useMemo, useRef } from "react";

import { useSession, useWork } from "../../api/queries";
import type { Work } from "../../api/types";
import { useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { linksOf } from "../state/annotations";
import { EditorToolbar } from "./EditorToolbar";
import { Inspector } from "./Inspector";
import { LinkLayer } from "./LinkLayer";
import { MarkingMenu } from "./MarkingMenu";
import { TextSurface } from "./TextSurface";
import { type Editor, useEditor } from "./useEditor";

export function EditorPage() {
  const username = useSession().data?.username ?? "";
  return (
    <Loaded query={useWork(useIdParam())}>
      {(work) => <EditorView key={`${work.id} ${work.may_edit}`} work={work} username={username} />}
    </Loaded>
  );
}

function editingKeys(editor: Editor): HotkeyItem[] {
  return [
    ["mod+Z", () => editor.session.undo()],
    ["mod+shift+Z", () => editor.session.redo()],
    ["mod+Y", () => editor.session.redo()],
    ["Delete", editor.removeSelected],
    ["Backspace", editor.removeSelected],
    ...editor.work.types.link_types.map(({ key, label }): HotkeyItem => [key, () => editor.startLink(label)]),
  ];
}

function EditorView({ work, username }: { work: Work; username: string }) {
  const editor = useEditor(work, username);
  const { text, annotations, selected, linking } = editor;
  const textRef = useRef<HTMLDivElement>(null);
  useHotkeys([
    ["Escape", () => (linking ? editor.startLink(undefined) : editor.select())],
    ...(work.may_edit ? editingKeys(editor) : []),
  ]);

  const marks = useMemo(() => {
    const related = new Set(linksOf(annotations, selected?.id ?? "").flatMap((link) => [link.source, link.target]));
    return [...annotations.spans.values()].map((span) => ({
      ...span,
      state: span === selected ? "selected" : related.has(span.id) ? "related" : undefined,
    }));
  }, [annotations, selected]);

  return (
    <div className="workspace">
      <EditorToolbar editor={editor} isMine={work.annotator === username} />
      <Box component="section" px={40} py={24} aria-label="Document">
        <TextSurface
          text={text}
          marks={marks}
          textRef={textRef}
          reveal={editor.revealed}
          picking={!!linking}
          onPick={editor.pick}
        >
          <LinkLayer
            textRef={textRef}
            text={text}
            annotations={annotations}
            meanings={work.meanings}
            selected={selected?.id}
          />
          {work.may_edit && <MarkingMenu editor={editor} textRef={textRef} />}
        </TextSurface>
      </Box>
      <aside>
        {editor.refusal && (
          <Alert
            color="red"
            mb="md"
            icon={<IconAlertTriangle />}
            title="An edit was not applied"
            withCloseButton
            closeButtonLabel="Dismiss"
            onClose={() => editor.session.dismissRefusal()}
          >
            {editor.refusal} The page now shows what is saved.
          </Alert>
        )}
        {editor.trouble && editor.unsaved > 0 && (
          <Alert color="orange" mb="md" icon={<IconCloudOff />} title="Not saved yet">
            {editor.trouble} Your edits are kept in this browser, and will be sent as soon as they can be.
          </Alert>
        )}
        <Inspector editor={editor} />
      </aside>
    </div>
  );
}

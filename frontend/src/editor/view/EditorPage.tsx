import "./editor.css";

import { useWindowEvent } from "@mantine/hooks";
import { useEffect, useRef } from "react";

import { useSession, useWork } from "../../api/queries";
import type { Work } from "../../api/types";
import { useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { EditorToolbar } from "./EditorToolbar";
import { installOfflinePage } from "./offline";
import { Palette } from "./Palette";
import { SidePanel } from "./panels/SidePanel";
import { StatusBar } from "./StatusBar";
import { EditorText } from "./surface/EditorText";
import type { SurfaceHandle } from "./surface/TextSurface";
import { useBookmark } from "./useBookmark";
import { storageName, useEditor } from "./useEditor";
import { useKeys } from "./useKeys";
import { useSuggestions } from "./useSuggestions";

export function EditorPage() {
  const username = useSession().data?.username ?? "";
  return (
    <Loaded query={useWork(useIdParam())}>
      {(work) => <EditorView key={`${work.id} ${work.may_edit}`} work={work} username={username} />}
    </Loaded>
  );
}

function EditorView({ work, username }: { work: Work; username: string }) {
  const editor = useEditor(work, username);
  const startAt = useBookmark(editor, storageName(work, username));
  const surface = useRef<SurfaceHandle>(null);
  const page = useRef<HTMLDivElement>(null);
  useKeys(editor);
  useSuggestions(editor);
  useWindowEvent("visibilitychange", () => document.hidden || editor.session.refresh());

  useEffect(() => {
    installOfflinePage();
    surface.current!.focus();
    return editor.connect({
      reveal: (offset) => surface.current!.reveal(offset),
      offsetBeyond: (offset, rows) => surface.current!.offsetBeyond(offset, rows),
      focus(part) {
        if (part === "text") return surface.current!.focus();
        const control = page.current!.querySelector<HTMLElement>(`[data-part=${part}]`);
        control?.focus();
        if (control instanceof HTMLButtonElement) control.click();
      },
    });
  }, [editor]);

  return (
    <div ref={page} className="workspace editor">
      <EditorToolbar editor={editor} isMine={work.annotator === username} />
      <Palette editor={editor} />
      <EditorText editor={editor} surface={surface} startAt={startAt} />
      <StatusBar editor={editor} />
      <SidePanel editor={editor} />
    </div>
  );
}

import { useState } from "react";
import { useSearchParams } from "react-router";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";

import { noticeExpiredLogin, queryClient } from "../../api/cache";
import { api, ApiError, at, send } from "../../api/client";
import { fetchAnnotations } from "../../api/queries";
import type { Work } from "../../api/types";
import { Editor, type State } from "../state/editor";
import { Outbox } from "../state/outbox";
import { type Server, Session } from "../state/session";
import { IndexedText } from "../state/text";
import { UndoStack } from "../state/undo";

function serverFor(work: Work): Server {
  return {
    load: () => fetchAnnotations(work.id),
    save: (body) =>
      send(api.POST("/api/work/{id}/edits/", { ...at(work.id), body })).catch((error: unknown) => {
        const status = error instanceof ApiError ? error.status : 0;
        if (status === 400 || status === 409) return { refusal: (error as ApiError).message };
        // Submitted elsewhere. The edit waits, and the page comes to offer Reopen.
        if (status === 423 && work.may_edit) void queryClient.invalidateQueries({ queryKey: ["work", work.id] });
        noticeExpiredLogin(error);
        throw error;
      }),
  };
}

/** The creation time tells this work from one with the same id on another server at the same address. */
export const storageName = (work: Work, username: string) => `${username} ${work.id} ${work.created_at}`;

export function useEditor(work: Work, username: string): Editor {
  const [address] = useSearchParams();
  const [editor] = useState(() => {
    const [text, name] = [new IndexedText(work.text, work.sentences), storageName(work, username)];
    // Unsent edits must outlive the tab. Undo belongs to the tab, and so never takes back another's edit.
    const [outbox, steps] = [new Outbox(localStorage, name), new UndoStack(sessionStorage, name)];
    const session = new Session(work, text, serverFor(work), outbox, steps);
    return new Editor(
      work,
      text,
      session,
      address.has("graph") ? "graph" : work.may_have_suggestions ? "suggestions" : "details",
    );
  });
  return editor;
}

/** Draws a component again only when one of the chosen parts changes. */
export const useEditorState = <Parts>(editor: Editor, choose: (state: State) => Parts) =>
  useStore(editor.store, useShallow(choose));

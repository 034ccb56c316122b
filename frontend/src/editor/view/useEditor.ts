import { useEffect, useState, useSyncExternalStore } from "react";

import { noticeExpiredLogin } from "../../api/cache";
import { api, ApiError, at, send } from "../../api/client";
import { fetchWork } from "../../api/queries";
import type { Schemas, Work } from "../../api/types";
import * as commands from "../state/commands";
import { Outbox } from "../state/outbox";
import { type Server, Session } from "../state/session";
import { type Fragment, IndexedText } from "../state/text";

function serverFor(work: number): Server {
  return {
    load: () => fetchWork(work),
    save: (body) =>
      send(api.POST("/api/work/{id}/edits/", { ...at(work), body })).catch((error: unknown) => {
        if (error instanceof ApiError && [400, 409].includes(error.status)) return { refusal: error.message };
        noticeExpiredLogin(error);
        throw error;
      }),
  };
}

export function useWarningWhileUnsaved(unsaved: boolean) {
  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
}

export type Editor = ReturnType<typeof useEditor>;

/** Joins the session to what the annotator is pointing at. */
export function useEditor(work: Work, username: string) {
  const [text] = useState(() => new IndexedText(work.text));
  const [session] = useState(() => {
    // The creation time tells this work from one with the same id on another server at the same address.
    const outbox = new Outbox(localStorage, `${username} ${work.id} ${work.created_at}`);
    return new Session(work, text, serverFor(work.id), outbox);
  });
  const snapshot = useSyncExternalStore(session.subscribe, () => session.snapshot);
  const [selectedId, setSelectedId] = useState<string>();
  const [label, setLabel] = useState<string>();
  const [revealed, setRevealed] = useState<string>();
  useWarningWhileUnsaved(snapshot.unsaved > 0);

  const { annotations } = snapshot;
  const selected = annotations.spans.get(selectedId ?? "");
  const linking = selected && work.may_edit ? label : undefined;

  function select(id?: string) {
    setSelectedId(id);
    setLabel(undefined);
    setRevealed(undefined);
  }

  return {
    ...snapshot,
    work,
    text,
    session,
    selected,
    linking,
    revealed,
    select,
    startLink: setLabel,
    jumpTo(id: string) {
      select(id);
      setRevealed(id);
    },
    /** Ends a link if one is being drawn. Otherwise each click steps through the spans that overlap here. */
    pick(ids: string[]) {
      const target = ids.find((id) => id !== selectedId);
      if (selected && linking && target) {
        session.edit(commands.drawLink(annotations, selected.id, linking, target));
        select(target);
      } else {
        select(ids[(ids.indexOf(selectedId ?? "") + 1) % ids.length]);
      }
    },
    mark(type: Schemas["SpanType"], fragment: Fragment) {
      const { id, changes } = commands.markSpan(annotations, text, type, fragment);
      const link = selected && linking ? commands.drawLink(annotations, selected.id, linking, id) : [];
      session.edit([...changes, ...link]);
      select(id);
    },
    removeSelected() {
      if (selected) session.edit(commands.removeSpan(annotations, text, selected));
    },
  };
}

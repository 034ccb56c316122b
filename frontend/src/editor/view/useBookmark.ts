import { useDebouncedCallback, useWindowEvent } from "@mantine/hooks";
import { useEffect, useState } from "react";
import { useSearchParams } from "react-router";

import { api, at } from "../../api/client";
import type { Editor } from "../state/editor";

/** Gives the place to start at, and keeps it current: in the tab for a reload, and on the server for elsewhere. */
export function useBookmark({ work, store }: Editor, name: string): number {
  const key = `docsep-place ${name}`;
  const [address] = useSearchParams();
  const [start] = useState(() => Number(address.get("at") ?? sessionStorage.getItem(key) ?? work.bookmark) || 0);
  const save = useDebouncedCallback(
    (position: number) => {
      // A place that is not saved costs only some scrolling, so it is not worth an alarm.
      api.PUT("/api/work/{id}/bookmark/", { ...at(work.id), body: { position }, keepalive: true }).catch(() => {});
      sessionStorage.setItem(key, String(position));
    },
    { delay: 1500, flushOnUnmount: true },
  );
  useWindowEvent("pagehide", () => save.flush());
  useEffect(
    () =>
      store.subscribe(({ inView }, { inView: earlier }) => {
        if (inView[0] !== earlier[0]) save(inView[0]);
      }),
    [store, save],
  );
  return start;
}

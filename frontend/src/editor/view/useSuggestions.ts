import { useMutation, useQuery } from "@tanstack/react-query";
import { useDeferredValue, useEffect, useMemo } from "react";

import { queryClient } from "../../api/cache";
import { api, at, send, withTuples } from "../../api/client";
import { ALWAYS_FRESH, isActive } from "../../api/queries";
import type { Schemas } from "../../api/types";
import type { Editor } from "../state/editor";
import { openSuggestions, receive } from "../state/suggestions";
import { useEditorState } from "./useEditor";

const ADDRESS = "/api/work/{id}/suggestions/";
const QUIET = { keepsCache: true, showsOwnError: true };

export const useOffer = ({ work }: Editor) =>
  useQuery({
    queryKey: ["suggestions", work.id],
    queryFn: () => send(api.GET(ADDRESS, at(work.id))).then(withTuples<Schemas["Offered"]>),
    enabled: work.may_have_suggestions,
    refetchInterval: ({ state }) => (state.data?.job && isActive(state.data.job) ? 1000 : false),
    staleTime: Infinity,
    ...ALWAYS_FRESH,
  });

export const useAsking = ({ work }: Editor) =>
  useMutation({
    mutationFn: () => send(api.POST(ADDRESS, at(work.id))),
    meta: { keepsCache: true },
    onSuccess: (offer) => queryClient.setQueryData(["suggestions", work.id], offer),
  });

/** Has suggestions made when they are due, hands them to the editor, and saves its rejections. */
export function useSuggestions(editor: Editor) {
  const [{ data: offer }, { mutate: ask }] = [useOffer(editor), useAsking(editor)];
  const { mutate: save } = useMutation({
    mutationFn: (body: Schemas["Rejections"]) =>
      send(api.POST("/api/work/{id}/rejections/", { ...at(editor.work.id), body })),
    scope: { id: "rejections" },
    retry: 20,
    meta: QUIET,
  });
  useEffect(() => {
    if (offer?.is_due) ask();
    if (offer) receive(editor, offer);
  }, [editor, offer, ask]);

  const isLoaded = offer !== undefined;
  useEffect(() => {
    const stored = queryClient.getQueryData<Schemas["Offered"]>(["suggestions", editor.work.id]);
    editor.set({ rejected: new Set(stored?.rejected) });
    return editor.store.subscribe(({ rejected: now }, { rejected: before }) => {
      if (now === before) return;
      save({ rejected: [...now].filter((id) => !before.has(id)), restored: [...before].filter((id) => !now.has(id)) });
    });
  }, [editor, isLoaded, save]);
}

/** Worked out after the text is drawn, so that a key press never waits for it. */
export function useOpenSuggestions(editor: Editor) {
  const standing = useDeferredValue(
    useEditorState(editor, ({ annotations, suggestions, rejected }) => ({ annotations, suggestions, rejected })),
  );
  return useMemo(() => openSuggestions(editor, standing), [editor, standing]);
}

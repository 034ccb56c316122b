import { useIsMutating, useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";

import { api, at, send } from "../api/client";
import type { Schemas } from "../api/types";
import { type Choices, REJECT } from "./review";

type Step = { before: Choices; after: Choices };

/** A decision shows at once. If it cannot be saved, it is taken off the page again. */
export function useDecisions(id: number, { stage, decisions, links }: Schemas["Adjudication"]) {
  const [saved, setSaved] = useState<Choices>(decisions);
  const [sending, setSending] = useState<Choices[]>([]);
  const [steps, setSteps] = useState({ undo: [] as Step[], redo: [] as Step[] });
  const agreed = useMemo(() => new Set(links.filter(({ issue }) => !issue).map((item) => item.id)), [links]);
  const { mutate } = useMutation({
    mutationKey: ["decide", id],
    scope: { id: `decide ${id}` },
    meta: { keepsCache: true },
    mutationFn(changed: Choices) {
      const spelt = Object.entries(changed).map(([item, choice]) => [
        item,
        choice === REJECT && agreed.has(item) ? "overrule" : choice,
      ]);
      return send(
        api.POST("/api/documents/{id}/decisions/", { ...at(id), body: { stage, choices: Object.fromEntries(spelt) } }),
      );
    },
    onSuccess: (_, changed) => setSaved((earlier) => ({ ...earlier, ...changed })),
    onSettled: (_, __, changed) => setSending((queue) => queue.filter((queued) => queued !== changed)),
  });
  const unsaved = useIsMutating({ mutationKey: ["decide", id] });
  const choices: Choices = useMemo(() => Object.assign({}, saved, ...sending), [saved, sending]);

  function commit(changed: Choices) {
    const copy = { ...changed };
    setSending((queue) => [...queue, copy]);
    mutate(copy);
  }
  function decide(after: Choices) {
    const before = Object.fromEntries(Object.keys(after).map((item) => [item, choices[item] ?? null]));
    setSteps({ undo: [...steps.undo, { before, after }], redo: [] });
    commit(after);
  }
  /** Gives the first item that it changed. */
  function travel(way: "undo" | "redo"): string | undefined {
    const [step, back] = [steps[way].at(-1), way === "undo" ? ("redo" as const) : ("undo" as const)];
    if (!step) return;
    setSteps({ ...steps, [way]: steps[way].slice(0, -1), [back]: [...steps[back], step] });
    commit(way === "undo" ? step.before : step.after);
    return Object.keys(step.after)[0];
  }
  return { choices, unsaved, decide, travel, canUndo: steps.undo.length > 0, canRedo: steps.redo.length > 0 };
}

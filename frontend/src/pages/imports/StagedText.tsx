import { Button, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState } from "react";

import { api, at, send, withTuples } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../components/States";
import { type Fragment, IndexedText } from "../../editor/state/text";
import { plural, shorten } from "../../format";
import { piecesOf, without } from "./cuts";

export function StagedText({ id, mayCut }: { id: number; mayCut: boolean }) {
  const query = useQuery({
    queryKey: ["staged text", id],
    queryFn: () => send(api.GET("/api/staged/{id}/", at(id))).then(withTuples<Schemas["StagedText"]>),
  });
  return <Loaded query={query}>{(staged) => <Cutting id={id} staged={staged} mayCut={mayCut} />}</Loaded>;
}

function Cutting({ id, staged, mayCut }: { id: number; staged: Schemas["StagedText"]; mayCut: boolean }) {
  const text = useMemo(() => new IndexedText(staged.text), [staged.text]);
  const { left_out: leftOut, end } = staged.cut ?? { left_out: [], end: text.length };
  const box = useRef<HTMLDivElement>(null);
  const [selection, setSelection] = useState<Fragment | null>(null);
  // The end follows the limit on words until someone sets it.
  const [endIsSet, setEndIsSet] = useState(!staged.cut);
  const correct = useMutation({
    mutationFn: (body: Schemas["NewCut"]) => send(api.PUT("/api/staged/{id}/cut/", { ...at(id), body })),
    onSuccess(_, body) {
      setEndIsSet(body.end !== null);
      getSelection()?.removeAllRanges();
    },
  });
  useEffect(() => {
    const notice = () => setSelection(selectedIn(box.current!, text));
    document.addEventListener("selectionchange", notice);
    return () => document.removeEventListener("selectionchange", notice);
  }, [text]);
  const leaveOut = (parts: Fragment[]) => correct.mutate({ left_out: parts, end: endIsSet ? end : null });
  const actions: [string, (selected: Fragment) => void][] = [
    ["Leave out", (selected) => leaveOut([...leftOut, selected])],
    ["Keep", (selected) => leaveOut(without(leftOut, selected))],
    ["End after it", ([, to]) => correct.mutate({ left_out: leftOut, end: to })],
  ];
  const show = (start: number) =>
    box.current!.querySelector(`[data-start="${start}"]`)?.scrollIntoView({ block: "start" });

  return (
    <Stack gap="xs">
      {mayCut && (
        <Group gap="xs">
          <Text size="sm" flex={1} role="status">
            {staged.kept_words === null ? "The whole text is kept." : `Keeps ${plural(staged.kept_words, "word")}.`}{" "}
            Select text to change that.
          </Text>
          {actions.map(([name, act]) => (
            <Button
              key={name}
              variant="default"
              size="xs"
              disabled={!selection || correct.isPending}
              onClick={() => act(selection!)}
            >
              {name}
            </Button>
          ))}
          <Button variant="default" size="xs" onClick={() => correct.mutate({ left_out: leftOut, end: null })}>
            End at 2,500 words
          </Button>
          {end < text.length && (
            <Button variant="subtle" size="xs" onClick={() => show(end)}>
              Show the end
            </Button>
          )}
        </Group>
      )}
      {leftOut.map((part) => (
        <Group key={part[0]} gap="xs" wrap="nowrap" role="group" aria-label="Left out">
          <Text size="sm" flex={1} truncate>
            <b>Left out:</b> {shorten(text.slice(...part), 120)}
          </Text>
          <Button variant="subtle" size="compact-xs" onClick={() => show(part[0])}>
            Show
          </Button>
          <Button variant="subtle" size="compact-xs" onClick={() => leaveOut(without(leftOut, part))}>
            Put back
          </Button>
        </Group>
      ))}
      <div ref={box} className="staged-text" tabIndex={0} role="document" aria-label="Text">
        {piecesOf(leftOut, end, text.length).map(({ range, fate }) => (
          <span key={range[0]} data-start={range[0]} className={fate}>
            {text.slice(...range)}
          </span>
        ))}
      </div>
    </Stack>
  );
}

function selectedIn(box: HTMLElement, text: IndexedText): Fragment | null {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || !box.contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(box, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = before.toString().length;
  return text.snap([text.fromUnits(start), text.fromUnits(start + range.toString().length)]);
}

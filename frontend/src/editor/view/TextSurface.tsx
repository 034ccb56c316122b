import "./TextSurface.css";

import { memo, type ReactNode, type RefObject, useEffect, useMemo, useRef } from "react";

import { lineStarts, type Mark, type Segment, segmentLines } from "../state/segments";
import type { IndexedText } from "../state/text";

interface Props {
  text: IndexedText;
  marks: readonly Mark[];
  /** Gets the ids of all marks under the pointer, shortest first. */
  onPick: (ids: string[]) => void;
  reveal?: string;
  compact?: boolean;
  picking?: boolean;
  /** The element whose text content is exactly the document's text. */
  textRef?: RefObject<HTMLDivElement | null>;
  children?: ReactNode;
}

export const idsOf = (element: Element): string[] => JSON.parse(element.getAttribute("data-ids") ?? "[]");

export function TextSurface({ text, marks, onPick, reveal, compact, picking, textRef, children }: Props) {
  const surface = useRef<HTMLDivElement>(null);
  const starts = useMemo(() => lineStarts(text), [text]);
  const lines = useMemo(() => segmentLines(text, starts, marks), [text, starts, marks]);

  useEffect(() => {
    if (reveal === undefined) return;
    const element = [...surface.current!.querySelectorAll("mark")].find((mark) => idsOf(mark).includes(reveal));
    element?.scrollIntoView({ block: "nearest" });
  }, [reveal]);

  function pick(target: EventTarget) {
    if (getSelection()?.isCollapsed !== false && (target as Element).matches("mark")) onPick(idsOf(target as Element));
  }

  return (
    <div ref={surface} className="surface" data-compact={compact || undefined} data-picking={picking || undefined}>
      {children}
      <div
        ref={textRef}
        className="surface-text"
        onClick={({ target }) => pick(target)}
        onKeyDown={({ key, target }) => key === "Enter" && pick(target)}
      >
        {lines.map((segments, index) => (
          <Line key={index} segments={segments} />
        ))}
      </div>
    </div>
  );
}

const Line = memo(
  function Line({ segments }: { segments: Segment[] }) {
    return (
      <div data-blank={segments.every(({ text }) => !text.trim()) || undefined}>
        {segments.map(({ text, ids, kind, state }, index) =>
          ids.length ? (
            <mark
              key={index}
              tabIndex={0}
              data-ids={JSON.stringify(ids)}
              data-kind={kind}
              data-state={state}
              data-nested={ids.length > 1 || undefined}
            >
              {text}
            </mark>
          ) : (
            text
          ),
        )}
      </div>
    );
  },
  (previous, next) => JSON.stringify(previous) === JSON.stringify(next),
);

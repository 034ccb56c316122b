import { useEffect, useRef } from "react";

import type { Span } from "../../../api/types";
import { idsAt } from "../../state/shown";
import type { IndexedText } from "../../state/text";
import { Codes } from "./Codes";
import { Marks, type MarkState } from "./Marks";
import { type SurfaceHandle, TextSurface } from "./TextSurface";

export type Mark = Span & { state?: MarkState; tag?: string };

export const markAt = (id: string, fragments: Span["fragments"], look: Partial<Mark> = {}): Mark => ({
  id,
  fragments,
  kind: "event",
  type: "",
  attributes: {},
  arguments: [],
  references: [],
  note: "",
  trigger: "",
  ...look,
});

interface Props {
  text: IndexedText;
  marks: readonly Mark[];
  colourOf: (mark: Mark) => string;
  reveal?: number;
  /** Gets the ids of all marks under the pointer, shortest first. */
  onPick?: (ids: string[]) => void;
}

/** Marked text with no room for links. */
export function ReadingText({ text, marks, colourOf, reveal, onPick }: Props) {
  const surface = useRef<SurfaceHandle>(null);
  const tags = new Map(marks.flatMap(({ id, tag }) => (tag ? [[id, tag]] : [])));
  useEffect(() => {
    if (reveal !== undefined) surface.current!.reveal(reveal);
  }, [reveal]);
  return (
    <TextSurface
      ref={surface}
      text={text}
      rowHeight={tags.size ? 46 : 32}
      drawRow={(row) => (
        <>
          <Marks row={row} marks={marks} colourOf={colourOf} stateOf={({ state }) => state} />
          <Codes row={row} spans={marks} codes={tags} />
        </>
      )}
      onMouseDown={(event) => {
        const { offset, isOnText } = surface.current!.pointAt(event);
        if (isOnText) onPick?.(idsAt(marks, [offset, offset + 1]));
      }}
    />
  );
}

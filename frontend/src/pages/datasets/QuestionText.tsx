import { Fragment, useEffect, useRef } from "react";

import type { Schemas } from "../../api/types";
import type { IndexedText } from "../../editor/state/text";

interface Props {
  text: IndexedText;
  spans: Schemas["Mention"][];
  tags: Map<string, string>;
  context: string[];
  answer: string;
  focus: string;
}

/** The context is numbered, and the options are lettered. */
export const tagsOf = ({ context, options }: Schemas["Question"]) =>
  new Map([
    ...context.map((id, at) => [id, String(at + 1)] as const),
    ...options.map((id, at) => [id, String.fromCharCode(65 + at)] as const),
  ]);

export function QuestionText({ text, spans, tags, context, answer, focus }: Props) {
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const mark = pane.current!.querySelector<HTMLElement>("[aria-current=true]");
    pane.current!.scrollTop = (mark?.offsetTop ?? 0) - pane.current!.clientHeight / 2;
  }, [focus, tags]);
  const marked = spans.filter(({ id }) => tags.has(id)).sort((a, b) => a.start - b.start);
  // Where events overlap, each ends where the next begins.
  const ends = marked.map(({ end }, at) => Math.min(end, marked[at + 1]?.start ?? end));
  return (
    <div ref={pane} className="question-pane question-text" tabIndex={0} role="document" aria-label="Text">
      {marked.map(({ id, start }, at) => (
        <Fragment key={id}>
          {text.slice(ends[at - 1] ?? 0, start)}
          <mark
            data-tag={tags.get(id)}
            data-role={id === answer ? "answer" : context.includes(id) ? "context" : "distractor"}
            aria-current={id === focus}
          >
            {text.slice(start, ends[at]!)}
          </mark>
        </Fragment>
      ))}
      {text.slice(ends.at(-1) ?? 0, text.length)}
    </div>
  );
}

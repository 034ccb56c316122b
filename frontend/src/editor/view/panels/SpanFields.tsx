import { CloseButton } from "@mantine/core";
import equal from "fast-deep-equal";
import type { ReactNode } from "react";

import type { Span } from "../../../api/types";
import { shorten } from "../../../format";
import { begin, changeSpan } from "../../state/actions";
import type { Annotations } from "../../state/annotations";
import type { Editor } from "../../state/editor";
import { goToSpan } from "../../state/moves";
import { KeyButton } from "../KeyButton";
import { wordsOf } from "../LinkWords";
import { AttributeFields, NameInput } from "./AttributeFields";

export function SpanFields({ editor, annotations, span }: { editor: Editor; annotations: Annotations; span: Span }) {
  const [type, readOnly] = [editor.types.ofSpan(span), !editor.mayChange(span)];
  const change = (parts: (span: Span) => Partial<Span>) => changeSpan(editor, span.id, parts);
  const remover = (part: "fragments" | "arguments" | "references", item: unknown) =>
    readOnly ? undefined : () => change((now) => ({ [part]: now[part].filter((other) => !equal(other, item)) }));
  function askFor(role: string) {
    begin(editor, { wants: "argument", role });
    editor.view.focus("text");
  }
  return (
    <div key={span.id} className="fields" role="group" aria-label="About the span">
      <AttributeFields item={span} offered={type?.attributes} readOnly={readOnly} onChange={change} />
      {span.fragments.length > 1 &&
        span.fragments.map((fragment, index) => (
          <Entry key={index} label={`part ${index + 1}`} onRemove={remover("fragments", fragment)}>
            {shorten(editor.text.slice(...fragment), 30)}
          </Entry>
        ))}
      {span.references.map((reference, index) => (
        <Entry key={index} label={reference.type} onRemove={remover("references", reference)}>
          {reference.target} {reference.label}
        </Entry>
      ))}
      {span.arguments.map((argument, index) => (
        <Entry key={index} label={argument.role} onRemove={remover("arguments", argument)}>
          <KeyButton onClick={() => goToSpan(editor, argument.target)}>
            {wordsOf({ editor, annotations }, argument.target)}
          </KeyButton>
        </Entry>
      ))}
      {span.kind === "event" && !readOnly && (
        <div className="roles" role="group" aria-label="Add an argument">
          {type?.roles.map((role) => (
            <KeyButton key={role} onClick={() => askFor(role)}>
              + {role}
            </KeyButton>
          ))}
          <NameInput label="Other role" onEnter={askFor} />
        </div>
      )}
    </div>
  );
}

function Entry({ label, onRemove, children }: { label: string; onRemove?: () => void; children: ReactNode }) {
  return (
    <div className="field">
      <span>{label}</span>
      <div>{children}</div>
      {onRemove && <CloseButton size="sm" aria-label={`Remove ${label}`} onClick={onRemove} />}
    </div>
  );
}

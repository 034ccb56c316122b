import type { Link } from "../../api/types";
import { shorten } from "../../format";
import type { Annotations } from "../state/annotations";
import type { Editor } from "../state/editor";
import { goToLink } from "../state/moves";
import { ink } from "./colours";
import { KeyButton } from "./KeyButton";

interface Props {
  editor: Editor;
  annotations: Annotations;
}

export const wordsOf = ({ editor, annotations }: Props, span: string) =>
  shorten(editor.text.quote(annotations.spans.get(span)?.fragments ?? []), 26);

export function LinkWords({ link, ...props }: Props & { link: Link }) {
  const { editor } = props;
  const colour = editor.types.linkColour(editor.meaningOf(link.label), link.label);
  return (
    <span>
      <bdi>{wordsOf(props, link.source)}</bdi> <b style={{ color: ink(colour) }}>{link.label}</b>{" "}
      <bdi>{wordsOf(props, link.target)}</bdi>
    </span>
  );
}

/** Links, each a click away. */
export function Chain({ links, onGo, ...props }: Props & { links: Link[]; onGo?: () => void }) {
  return links.map((link) => (
    <KeyButton
      key={link.id}
      onClick={() => {
        onGo?.();
        goToLink(props.editor, link);
      }}
    >
      <LinkWords {...props} link={link} />
    </KeyButton>
  ));
}

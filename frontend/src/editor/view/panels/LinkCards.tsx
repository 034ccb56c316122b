import { Button, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";

import type { Link, Span } from "../../../api/types";
import { Quote } from "../../../components/Quote";
import { plural } from "../../../format";
import { changeLink, removeLink, reverseLink } from "../../state/actions";
import { otherEnd, startOf } from "../../state/annotations";
import type { Editor } from "../../state/editor";
import { jumpAlongLink, selectSpan } from "../../state/moves";
import { linksInTextOrder } from "../../state/shown";
import { KeyButton } from "../KeyButton";
import { LinkWords } from "../LinkWords";
import { AttributeFields } from "./AttributeFields";
import type { Chosen } from "./Details";
import { Provenance } from "./Provenance";

const PAGE = 12;

interface Props {
  editor: Editor;
  chosen: Chosen;
  span: Span;
}

export function LinkCards({ editor, chosen, span }: Props) {
  const [limit, setLimit] = useState(PAGE);
  const links = linksInTextOrder(chosen, span.id);
  return (
    <Stack gap={6}>
      <Text size="sm" fw={600}>
        {links.length ? plural(links.length, "link") : "No links yet"}
        {links.length > 0 && (
          <Text span size="xs" c="dimmed" ml="xs">
            <kbd>L</kbd> steps through them, <kbd>O</kbd> jumps to the other end
          </Text>
        )}
      </Text>
      <Stack gap={6} role="list" aria-label="Links">
        {links
          .filter((link, index) => index < limit || link.id === chosen.linkId)
          .map((link) => (
            <LinkCard key={link.id} {...{ editor, chosen, span, link }} />
          ))}
      </Stack>
      {links.length > limit && (
        <Button variant="default" size="xs" onClick={() => setLimit(limit * 4)}>
          Show more
        </Button>
      )}
    </Stack>
  );
}

const scrollTo = (card: HTMLElement | null) => void card?.scrollIntoView({ block: "nearest" });

function LinkCard({ editor, chosen: { annotations, linkId }, span, link }: Props & { link: Link }) {
  const isCurrent = link.id === linkId;
  const far = annotations.spans.get(otherEnd(link, span.id))!;
  const ends = isCurrent ? [span, far].sort((a, b) => startOf(a) - startOf(b)) : [far];
  return (
    <div className="link-card" role="listitem" aria-current={isCurrent} ref={isCurrent ? scrollTo : undefined}>
      <button type="button" onClick={() => selectSpan(editor, span, isCurrent ? undefined : link)}>
        <LinkWords {...{ editor, annotations, link }} />
      </button>
      {ends.map(({ id, fragments }) => (
        <Quote key={id} excerpt={editor.text.excerpt(fragments)} />
      ))}
      {isCurrent && <LinkControls editor={editor} link={link} />}
    </div>
  );
}

function LinkControls({ editor, link }: { editor: Editor; link: Link }) {
  const mayEdit = editor.mayChange(link);
  return (
    <div className="fields" role="group" aria-label="About the link">
      <div className="roles">
        <KeyButton shortcut="O" onClick={() => jumpAlongLink(editor)}>
          Jump
        </KeyButton>
        {mayEdit && (
          <>
            <NativeSelect
              size="xs"
              aria-label="Link type"
              value={link.label}
              data={[...new Set([...editor.offered.links.map(({ label }) => label), link.label])]}
              onChange={({ target }) => changeLink(editor, link.id, () => ({ label: target.value }))}
            />
            <KeyButton shortcut="X" onClick={() => reverseLink(editor)}>
              Turn
            </KeyButton>
            <KeyButton aria-label="Remove link" onClick={() => removeLink(editor, link)}>
              Remove
            </KeyButton>
          </>
        )}
      </div>
      <Provenance editor={editor} item={link} />
      <AttributeFields
        item={link}
        offered={editor.types.ofLink(link)?.attributes}
        readOnly={!mayEdit}
        onChange={(parts) => changeLink(editor, link.id, parts)}
      />
    </div>
  );
}

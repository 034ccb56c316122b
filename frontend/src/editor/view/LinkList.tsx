import { Anchor, CloseButton, Group, Menu, Stack, Text, UnstyledButton } from "@mantine/core";

import type { Link } from "../../api/types";
import { relabelLink, removeLink } from "../state/commands";
import { linkColour } from "./colours";
import type { Editor } from "./useEditor";

export function LinkList({ editor, links }: { editor: Editor; links: Link[] }) {
  const { work, session } = editor;
  const startOf = (id: string) => editor.annotations.spans.get(id)?.fragments[0]?.[0] ?? 0;
  const inTextOrder = links.toSorted(
    (a, b) => startOf(a.source) - startOf(b.source) || startOf(a.target) - startOf(b.target),
  );
  return (
    <Stack gap={0} mt={-10} role="list" aria-label="Links">
      {inTextOrder.map((link) => {
        const look = { fz: "xs", fw: 650, c: linkColour(work.meanings[link.label]), flex: "none" };
        return (
          <div key={link.id} className="list-row" role="listitem">
            <Group gap={8} wrap="nowrap">
              <End editor={editor} id={link.source} />
              {work.may_edit ? (
                <Menu>
                  <Menu.Target>
                    <UnstyledButton {...look} title="Change the type">
                      {link.label} ▾
                    </UnstyledButton>
                  </Menu.Target>
                  <Menu.Dropdown>
                    {work.types.link_types.map(({ label }) => (
                      <Menu.Item key={label} onClick={() => session.edit(relabelLink(link, label))}>
                        {label}
                      </Menu.Item>
                    ))}
                  </Menu.Dropdown>
                </Menu>
              ) : (
                <Text {...look}>{link.label}</Text>
              )}
              <End editor={editor} id={link.target} />
              {work.may_edit && (
                <CloseButton
                  size="sm"
                  ml="auto"
                  aria-label="Remove link"
                  onClick={() => session.edit(removeLink(link))}
                />
              )}
            </Group>
          </div>
        );
      })}
    </Stack>
  );
}

function End({ editor, id }: { editor: Editor; id: string }) {
  const span = editor.annotations.spans.get(id);
  if (!span) return null;
  const { before, words, after } = editor.text.excerpt(span.fragments);
  return (
    <Anchor
      component="button"
      size="sm"
      c={id === editor.selected?.id ? "dimmed" : "dark"}
      truncate
      title={before + words + after}
      onClick={() => editor.jumpTo(id)}
    >
      {words}
    </Anchor>
  );
}

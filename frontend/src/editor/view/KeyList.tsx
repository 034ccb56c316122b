import { ActionIcon, Modal, Text, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconKeyboard } from "@tabler/icons-react";
import { groups } from "d3-array";

import type { Editor } from "../state/editor";
import { bindings } from "../state/keys";
import { OVERVIEW_LEGEND } from "./surface/Overview";

export function KeyList({ editor }: { editor: Editor }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <ActionIcon variant="default" size={36} data-part="keys" aria-label="Keys" title="Keys (?)" onClick={open}>
        <IconKeyboard size={18} />
      </ActionIcon>
      <Modal
        opened={opened}
        onClose={close}
        onExitTransitionEnd={() => editor.view.focus("text")}
        title="Keys"
        size={980}
      >
        <div className="key-list">
          {groups(bindings(editor), ({ group }) => group).map(([group, rows]) => (
            <section key={group}>
              <Title order={3}>{group}</Title>
              {rows.map(({ does, keys }) => (
                <div key={does}>
                  <span>{does}</span>
                  {Object.keys(keys).map((key) => (
                    <kbd key={key}>{key.replace("Shift+", "⇧")}</kbd>
                  ))}
                </div>
              ))}
            </section>
          ))}
        </div>
        <Text size="xs" c="dimmed">
          ⇧ is Shift. On a Mac, use ⌘ for Ctrl. The strip beside the text shows the whole document. {OVERVIEW_LEGEND}
        </Text>
      </Modal>
    </>
  );
}

import { Alert, Group, Stack, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";

import { count, plural } from "../../../format";
import type { Annotations } from "../../state/annotations";
import type { Editor } from "../../state/editor";
import { Chain } from "../LinkWords";

const SHOWN = 10;

export function Contradictions(props: { editor: Editor; annotations: Annotations; onGo?: () => void }) {
  const cycles = props.editor.timelineOf(props.annotations.links).contradictions();
  if (!cycles.length) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle />} title={plural(cycles.length, "contradiction")}>
      <Stack gap="sm">
        <Text size="sm">No time line fits all the links of a group. Its events stay out of questions.</Text>
        {cycles.slice(0, SHOWN).map((cycle, index) => (
          <Group key={index} gap={4}>
            <Chain {...props} links={cycle} />
          </Group>
        ))}
        {cycles.length > SHOWN && <Text size="sm">And {count(cycles.length - SHOWN)} more.</Text>}
      </Stack>
    </Alert>
  );
}

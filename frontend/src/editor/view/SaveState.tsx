import { Badge, Tooltip } from "@mantine/core";
import { IconCloudCheck, IconCloudOff, IconCloudUpload } from "@tabler/icons-react";

export function SaveState({ unsaved, trouble }: { unsaved: number; trouble?: string | null }) {
  const { Icon, colour, label } = !unsaved
    ? { Icon: IconCloudCheck, colour: "teal", label: "Saved" }
    : trouble
      ? { Icon: IconCloudOff, colour: "red", label: `${unsaved} unsaved` }
      : { Icon: IconCloudUpload, colour: "gray", label: "Saving" };
  return (
    <Tooltip label={trouble} disabled={!trouble}>
      <Badge size="lg" color={colour} miw={100} leftSection={<Icon size={16} />} role="status" aria-label="Save state">
        {label}
      </Badge>
    </Tooltip>
  );
}

import { Badge } from "@mantine/core";
import { IconCloudCheck, IconCloudOff, IconCloudUpload } from "@tabler/icons-react";

import { useUnloadWarning } from "../../components/useLeavingWarning";

export function SaveState({ unsaved, trouble }: { unsaved: number; trouble?: string | null }) {
  useUnloadWarning(unsaved > 0);
  const { Icon, colour, label } = !unsaved
    ? { Icon: IconCloudCheck, colour: "teal", label: "Saved" }
    : trouble
      ? { Icon: IconCloudOff, colour: "red", label: `${unsaved} unsaved` }
      : { Icon: IconCloudUpload, colour: "gray", label: "Saving" };
  return (
    <Badge
      size="lg"
      flex="none"
      color={colour}
      miw={100}
      leftSection={<Icon size={16} />}
      role="status"
      aria-label="Save state"
    >
      {label}
    </Badge>
  );
}

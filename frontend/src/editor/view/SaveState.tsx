import { Badge } from "@mantine/core";
import { IconCloudCheck, IconCloudOff, IconCloudUpload } from "@tabler/icons-react";
import { useEffect } from "react";

export function SaveState({ unsaved, trouble }: { unsaved: number; trouble?: string | null }) {
  const isUnsaved = unsaved > 0;
  useEffect(() => {
    if (!isUnsaved) return;
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isUnsaved]);

  const { Icon, colour, label } = !isUnsaved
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

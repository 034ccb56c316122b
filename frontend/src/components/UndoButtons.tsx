import { ActionIcon } from "@mantine/core";
import { IconArrowBackUp, IconArrowForwardUp } from "@tabler/icons-react";

export function UndoButtons(props: { canUndo: boolean; canRedo: boolean; travel: (way: "undo" | "redo") => void }) {
  const look = { variant: "default", size: 36 };
  return (
    <ActionIcon.Group>
      <ActionIcon {...look} aria-label="Undo" disabled={!props.canUndo} onClick={() => props.travel("undo")}>
        <IconArrowBackUp size={18} />
      </ActionIcon>
      <ActionIcon {...look} aria-label="Redo" disabled={!props.canRedo} onClick={() => props.travel("redo")}>
        <IconArrowForwardUp size={18} />
      </ActionIcon>
    </ActionIcon.Group>
  );
}

import {
  IconArrowBackUp,
  IconCircleCheck,
  IconCircleDashed,
  IconCircleMinus,
  IconPlayerPause,
  IconProgress,
} from "@tabler/icons-react";

export const WORK_STATUSES = {
  new: { label: "Not started", icon: IconCircleDashed, colour: "gray" },
  started: { label: "In progress", icon: IconProgress, colour: "blue" },
  returned: { label: "Sent back", icon: IconArrowBackUp, colour: "orange" },
  paused: { label: "Paused", icon: IconPlayerPause, colour: "gray" },
  submitted: { label: "Submitted", icon: IconCircleCheck, colour: "teal" },
  skipped: { label: "Skipped", icon: IconCircleMinus, colour: "gray" },
  reassigned: { label: "Reassigned", icon: IconCircleMinus, colour: "gray" },
  released: { label: "Unassigned", icon: IconCircleMinus, colour: "gray" },
  gold: { label: "Gold", icon: IconCircleCheck, colour: "teal" },
};

export const isOpen = (status: string) => ["new", "started", "returned"].includes(status);

export const isWithdrawn = (status: string) => ["skipped", "reassigned", "released"].includes(status);

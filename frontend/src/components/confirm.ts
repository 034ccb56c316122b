import { modals } from "@mantine/modals";

export function confirm(title: string, consequence: string, action: string, onConfirm: () => void) {
  modals.openConfirmModal({ title, children: consequence, labels: { confirm: action, cancel: "Cancel" }, onConfirm });
}

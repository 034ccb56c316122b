import { useWindowEvent } from "@mantine/hooks";
import { useEffect } from "react";
import { useBlocker } from "react-router";

import { confirm } from "./confirm";

export const useUnloadWarning = (hasChanges: boolean) =>
  useWindowEvent("beforeunload", (event) => hasChanges && event.preventDefault());

/** For forms that are saved with a button: asks before their changes are thrown away. */
export function useLeavingWarning(hasChanges: boolean) {
  useUnloadWarning(hasChanges);
  const blocker = useBlocker(hasChanges);
  useEffect(() => {
    if (blocker.state !== "blocked") return;
    confirm("Leave without saving?", "Your changes on this page will be lost.", "Leave", blocker.proceed);
  }, [blocker]);
}

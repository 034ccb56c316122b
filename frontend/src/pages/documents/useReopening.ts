import { notifications } from "@mantine/notifications";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { useConfirmed } from "../../components/useConfirmed";

export const useReopening = (project: number) =>
  useConfirmed({
    title: "What depends on this stage",
    action: "Reopen",
    request: (accepted, body: Omit<Schemas["Reopening"], "accepted">) =>
      send(api.POST("/api/projects/{id}/reopening/", { ...at(project), body: { ...body, accepted } })),
    onDone: () => notifications.show({ message: "The stage is open again." }),
  });

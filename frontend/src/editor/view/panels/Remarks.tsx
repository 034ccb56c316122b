import { Alert } from "@mantine/core";
import { IconMessage } from "@tabler/icons-react";

import type { Work } from "../../../api/types";

function remarkOn({ status, comment, reason, may_edit, locked_because, purpose }: Work): [string, string] | undefined {
  if (!may_edit && locked_because) return ["Locked for now", locked_because];
  if (status === "returned") return ["Sent back", comment];
  if (status === "skipped") return ["Skipped", reason];
  if (may_edit && purpose === "test")
    return ["Qualification test", "Annotate all of this passage. Once submitted, it cannot be changed."];
}

export function Remarks({ work }: { work: Work }) {
  const [title, text] = remarkOn(work) ?? [];
  return (
    title && (
      <Alert
        color="orange"
        radius={0}
        icon={<IconMessage />}
        title={title}
        mah="35vh"
        style={{ whiteSpace: "pre-line", overflow: "auto" }}
      >
        {text}
      </Alert>
    )
  );
}

import { Button, Menu } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { IconChevronDown } from "@tabler/icons-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, at, send } from "../api/client";
import type { Schemas } from "../api/types";
import { RemarkDialog } from "../components/RemarkDialog";
import { useConfirmed } from "../components/useConfirmed";

type Adjudication = Schemas["Adjudication"];

export function MakeGoldButton(props: {
  id: number;
  adjudication: Adjudication;
  disabled: boolean;
  reload: () => void;
}) {
  const { stage, gold, is_last: isLast, project } = props.adjudication;
  const navigate = useNavigate();
  const { start, isPending } = useConfirmed({
    title: "Make gold all the same?",
    action: "Make gold anyway",
    keepsCache: true,
    request: (accepted) => send(api.POST("/api/documents/{id}/gold/", { ...at(props.id), body: { stage, accepted } })),
    // Perhaps an annotator's work has changed since this page was opened.
    onError: props.reload,
    onDone({ work }) {
      const next = isLast ? "This is its graph." : "The next stage starts from it.";
      notifications.show({ color: "teal", message: `The gold is saved. ${next}` });
      void navigate(isLast ? `/work/${work}?graph` : `/projects/${project}`);
    },
  });
  useHotkeys([["mod+Enter", () => props.disabled || isPending || start()]]);
  return (
    <Button flex="none" title="Ctrl+Enter" disabled={props.disabled} loading={isPending} onClick={() => start()}>
      {gold ? "Update gold" : "Make gold"}
    </Button>
  );
}

export function SendBackMenu({ adjudication: { returnable, project } }: { adjudication: Adjudication }) {
  const [work, setWork] = useState<number>();
  if (!Object.keys(returnable).length) return null;
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" flex="none" rightSection={<IconChevronDown size={14} />}>
            Send back
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {Object.entries(returnable).map(([name, id]) => (
            <Menu.Item key={id} onClick={() => setWork(id)}>
              To {name}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {work && <RemarkDialog kind="return" project={project} work={work} onClose={() => setWork(undefined)} />}
    </>
  );
}

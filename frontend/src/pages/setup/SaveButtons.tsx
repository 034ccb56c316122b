import { Button } from "@mantine/core";

import { useLeavingWarning } from "../../components/useLeavingWarning";

export function SaveButtons(props: {
  changed: boolean;
  isPending: boolean;
  onSave: () => void;
  onDiscard: () => void;
}) {
  useLeavingWarning(props.changed);
  return (
    <>
      <Button variant="default" disabled={!props.changed} onClick={props.onDiscard}>
        Discard changes
      </Button>
      <Button disabled={!props.changed} loading={props.isPending} onClick={props.onSave}>
        Save
      </Button>
    </>
  );
}

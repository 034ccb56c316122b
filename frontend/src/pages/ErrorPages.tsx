import { Button } from "@mantine/core";
import { IconAlertTriangle, IconMapOff } from "@tabler/icons-react";
import { Link, useRouteError } from "react-router";

import { Empty } from "../components/States";

export function NotFoundPage() {
  const home = (
    <Button component={Link} to="/">
      Your projects
    </Button>
  );
  return (
    <Empty icon={IconMapOff} title="There is no such page" action={home}>
      The address may be mistyped or out of date.
    </Empty>
  );
}

export function CrashPage() {
  const error = useRouteError();
  return (
    <Empty
      icon={IconAlertTriangle}
      title="This page stopped working"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      {error instanceof Error ? error.message : String(error)}
    </Empty>
  );
}

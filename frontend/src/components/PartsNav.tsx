import { Button, Group } from "@mantine/core";
import { Link } from "react-router";

interface Props {
  label: string;
  base: string;
  parts: { path: string; label: string }[];
  current: string;
}

/** The parts of one of a project's tabs. */
export function PartsNav({ label, base, parts, current }: Props) {
  return (
    <Group component="nav" aria-label={label} gap={6}>
      {parts.map(({ path, label }) => (
        <Button
          key={path}
          component={Link}
          to={`${base}/${path}`}
          size="xs"
          radius="xl"
          variant={path === current ? "filled" : "default"}
          aria-current={path === current}
        >
          {label}
        </Button>
      ))}
    </Group>
  );
}

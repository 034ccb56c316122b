import { Group, Progress, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

export function Fraction({ done, of, label, aside }: { done: number; of: number; label: string; aside?: ReactNode }) {
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Text size="sm" fw={600}>
          {label}
        </Text>
        <Text size="xs" c="dimmed">
          {aside}
        </Text>
      </Group>
      <Progress aria-label={label} color="teal" value={of ? (100 * done) / of : 100} />
    </Stack>
  );
}

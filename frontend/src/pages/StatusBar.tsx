import { Progress, Stack, Text } from "@mantine/core";
import { sum } from "d3-array";

import { count } from "../format";
import { STATUS_ORDER, STATUSES } from "./stages";

/** `earlier` documents have not come this far, and leave the end of the bar empty. */
export function StatusBar({ counts, earlier = 0 }: { counts: Record<string, number>; earlier?: number }) {
  const parts = STATUS_ORDER.map((status) => ({ ...STATUSES[status], size: counts[status] ?? 0 }))
    .filter(({ size }) => size)
    .reverse();
  const total = sum(parts, ({ size }) => size) + earlier;
  const words = parts.map(({ label, size }) => `${label}: ${count(size)}`);
  if (earlier) words.push(`At an earlier stage: ${count(earlier)}`);
  return (
    <Stack gap={6}>
      <Progress.Root aria-hidden>
        {parts.map(({ label, colour, size }) => (
          <Progress.Section key={label} value={(100 * size) / total} color={`${colour}.5`} />
        ))}
      </Progress.Root>
      <Text size="sm">{words.join(" · ") || "No documents yet"}</Text>
    </Stack>
  );
}

import { Paper, Text, Title } from "@mantine/core";

export function RunLog({ log }: { log: string }) {
  // A reversed column starts at its end and stays there as lines arrive, unless the reader has scrolled up.
  const following = { display: "flex", flexDirection: "column-reverse", overflow: "auto" } as const;
  return (
    <Paper p="md">
      <Title order={3} mb="xs">
        Log
      </Title>
      {log ? (
        <div role="log" aria-label="Log" aria-live="off" tabIndex={0} style={{ ...following, maxHeight: 220 }}>
          <Text component="pre" ff="monospace" size="xs" lh={1.6} style={{ whiteSpace: "pre-wrap" }}>
            {log}
          </Text>
        </div>
      ) : (
        <Text size="sm" c="dimmed">
          Nothing logged yet
        </Text>
      )}
    </Paper>
  );
}

import { Center, Paper, Text, Title } from "@mantine/core";
import * as Plot from "@observablehq/plot";

import { Chart, TIP } from "../../components/Chart";

const HEIGHT = 240;

interface Props {
  title: string;
  steps: number;
  points: { step: number; value: number }[];
  isShare?: boolean;
}

export function Curve({ title, steps, points, isShare }: Props) {
  const channels = { x: "step", y: "value" };
  const colour = isShare ? "var(--mantine-color-teal-text)" : "var(--mantine-color-indigo-text)";
  const options: Plot.PlotOptions = {
    height: HEIGHT,
    marginBottom: 36,
    marginRight: 24,
    x: { label: "Step", domain: [0, steps] },
    y: { label: null, grid: true, zero: true, nice: true, tickFormat: isShare ? ".0%" : undefined },
    marks: [
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.line(points, { ...channels, stroke: colour, strokeWidth: 1.8, tip: TIP }),
      isShare ? Plot.dot(points, { ...channels, fill: colour }) : null,
    ],
  };
  return (
    <Paper p="md" miw={0}>
      <Title order={3}>{title}</Title>
      {points.length ? (
        <Chart label={title} options={options} />
      ) : (
        <Center h={HEIGHT}>
          <Text size="sm" c="dimmed">
            Nothing measured yet
          </Text>
        </Center>
      )}
    </Paper>
  );
}

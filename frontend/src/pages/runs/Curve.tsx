import { Center, Paper, Text, Title } from "@mantine/core";
import { useElementSize, useMergedRef } from "@mantine/hooks";
import * as Plot from "@observablehq/plot";
import { useEffect, useRef } from "react";

const HEIGHT = 240;

interface Props {
  title: string;
  steps: number;
  points: { step: number; value: number }[];
  isShare?: boolean;
}

export function Curve({ title, steps, points, isShare }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const { ref: measured, width } = useElementSize<HTMLDivElement>();
  const ref = useMergedRef(holder, measured);
  useEffect(() => {
    if (!width || !points.length) return;
    const channels = { x: "step", y: "value" };
    const colour = isShare ? "var(--mantine-color-teal-text)" : "var(--mantine-color-indigo-text)";
    const plot = Plot.plot({
      width,
      height: HEIGHT,
      ariaLabel: title,
      style: { fontFamily: "inherit", fontSize: "11px", color: "var(--mantine-color-dimmed)" },
      marginBottom: 36,
      x: { label: "Step", domain: [0, steps] },
      y: { label: null, grid: true, zero: true, nice: true, tickFormat: isShare ? ".0%" : undefined },
      marks: [
        Plot.ruleY([0], { strokeOpacity: 0.4 }),
        Plot.line(points, { ...channels, stroke: colour, strokeWidth: 1.8, tip: { fill: "var(--paper)" } }),
        isShare ? Plot.dot(points, { ...channels, fill: colour }) : null,
      ],
    });
    holder.current?.append(plot);
    return () => plot.remove();
  }, [width, title, steps, points, isShare]);
  return (
    <Paper p="md" miw={0}>
      <Title order={3}>{title}</Title>
      <Center ref={ref} h={HEIGHT}>
        {!points.length && (
          <Text size="sm" c="dimmed">
            Nothing measured yet
          </Text>
        )}
      </Center>
    </Paper>
  );
}

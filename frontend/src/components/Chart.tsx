import { useElementSize, useMergedRef } from "@mantine/hooks";
import * as Plot from "@observablehq/plot";
import { useEffect, useRef } from "react";

export const SERIES = ["#4263eb", "#e8590c", "#0ca678", "#ae3ec9", "#1098ad", "#868e96", "#d6336c", "#f59f00"];
export const TIP = { fill: "var(--paper)" };

/** Fills the width that it is given. */
export function Chart({ label, options }: { label: string; options: Plot.PlotOptions }) {
  const holder = useRef<HTMLDivElement>(null);
  const { ref: measured, width } = useElementSize<HTMLDivElement>();
  const ref = useMergedRef(holder, measured);
  useEffect(() => {
    if (!width) return;
    const style = { fontFamily: "inherit", fontSize: "11px", color: "var(--mantine-color-dimmed)" };
    const plot = Plot.plot({ width, ariaLabel: label, style, ...options });
    // The holder names the picture, and a table beside it has the figures.
    plot.ariaHidden = "true";
    holder.current?.append(plot);
    return () => plot.remove();
  }, [width, label, options]);
  return <div ref={ref} className="chart" role="img" aria-label={label} style={{ minHeight: options.height }} />;
}

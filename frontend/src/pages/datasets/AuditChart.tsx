import * as Plot from "@observablehq/plot";
import { useMemo } from "react";

import type { Schemas } from "../../api/types";
import { Chart, SERIES, TIP } from "../../components/Chart";
import { capitalise } from "../../format";

/** By the name of a split, a fold or a dataset. */
export type Audits = [string, Schemas["SplitSummary"]][];

export function AuditChart({ audits, chance }: { audits: Audits; chance: number }) {
  const options = useMemo((): Plot.PlotOptions => {
    const scores = audits.flatMap(([part, { rules }]) =>
      Object.entries(rules).map(([rule, score]) => ({ part, rule: capitalise(rule), score })),
    );
    const [rules, parts] = [[...new Set(scores.map(({ rule }) => rule))], [...new Set(scores.map(({ part }) => part))]];
    return {
      height: 70 + rules.length * 22,
      marginLeft: 190,
      x: { domain: [0, 1], tickFormat: "%", ticks: 5, grid: true, label: "Accuracy" },
      y: { domain: rules, label: null, tickSize: 0 },
      color: { domain: parts, range: SERIES },
      symbol: { domain: parts, legend: true },
      marks: [
        Plot.ruleY(rules, { strokeOpacity: 0.12 }),
        Plot.ruleX([chance], { strokeDasharray: "3 3" }),
        Plot.text([chance], { x: Plot.identity, text: () => "Chance", frameAnchor: "top", dy: -11 }),
        Plot.dot(scores, { x: "score", y: "rule", fill: "part", symbol: "part", r: 4, fillOpacity: 0.8, tip: TIP }),
      ],
    };
  }, [audits, chance]);
  return <Chart label="The accuracy of each cheap rule" options={options} />;
}

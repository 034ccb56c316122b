import { Pagination, Table, Text } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import { ascending, min, sort } from "d3-array";
import { type ReactNode, useState } from "react";

import { Chart, SERIES, TIP } from "../../components/Chart";
import { count, figure, shorten } from "../../format";
import { CellButton, ROW_HEADS, rowCells } from "./CellButton";
import { headline, headlineName, KAPPA_ROWS, ROWS, type ViewProps } from "./rows";

const PAGE = 15;

interface Point {
  name: string;
  value: number | null;
  interval?: [number, number] | null;
}

function Dots({ label, points }: { label: string; points: Point[] }) {
  const shown = points.filter(({ value }) => value !== null).map((point, at) => ({ ...point, at }));
  if (!shown.length)
    return (
      <Text size="sm" c="dimmed">
        This measure is undefined here, so there is nothing to chart.
      </Text>
    );
  const low = Math.min(
    0,
    min(shown, ({ value, interval }) => interval?.[0] ?? value)!,
  );
  const options: Plot.PlotOptions = {
    height: 48 + 24 * shown.length,
    marginLeft: 230,
    marginBottom: 36,
    x: { label, domain: [low, 1], grid: true },
    y: {
      label: null,
      type: "point",
      tickSize: 0,
      grid: true,
      tickFormat: (at: number) => shorten(shown[at]!.name, 36),
    },
    marks: [
      Plot.ruleY(shown, {
        y: "at",
        x1: ({ interval }: Point) => interval?.[0],
        x2: ({ interval }: Point) => interval?.[1],
        stroke: SERIES[0],
        strokeWidth: 2,
      }),
      Plot.dot(shown, {
        y: "at",
        x: "value",
        r: 5,
        fill: SERIES[0],
        tip: TIP,
        title: ({ name, value }: Point) => `${name}: ${figure(value)}`,
      }),
    ],
  };
  return <Chart label={label} options={options} />;
}

const Figures = (data: { head: string[]; body: ReactNode[][] }) => (
  <Table className="figures" verticalSpacing={4} horizontalSpacing="xs" data={data} />
);

export function ByPair({ agreement: { report }, row, open }: ViewProps) {
  const points = report.pairs.map((pair) => ({
    name: pair.annotators.join(" and "),
    value: headline(row, pair[row]),
    interval: pair[row].interval,
  }));
  return (
    <>
      <Dots label={`${headlineName(row)} on ${ROWS[row].toLowerCase()}`} points={points} />
      <Figures
        head={["Annotators", "Documents", ...ROW_HEADS]}
        body={report.pairs.map((pair, at) => [
          points[at]!.name,
          count(pair.documents),
          ...rowCells(pair, { first: pair.annotators[0], second: pair.annotators[1] }, open),
        ])}
      />
    </>
  );
}

export function ByLabel({ agreement: { report }, open }: ViewProps) {
  const nameOf = ({ row, label }: (typeof report.labels)[number]) =>
    `${row === "spans" ? "Spans" : ROWS[row]}: ${label}`;
  const [first, second] = report.pairs.length === 1 ? report.pairs[0]!.annotators : ["First of a pair", "Second"];
  return (
    <>
      <Dots label="F1" points={report.labels.map((label) => ({ name: nameOf(label), value: label.f1 }))} />
      <Figures
        head={["Type or meaning", first, second, "Both", "F1"]}
        body={report.labels.map((found) => [
          nameOf(found),
          ...[count(found.by_first), count(found.by_second), count(found.shared), figure(found.f1)].map((text) => (
            <CellButton onClick={() => open({ row: found.row, label: found.label, about: found.label })}>
              {text}
            </CellButton>
          )),
        ])}
      />
      <Text size="xs" c="dimmed">
        Links go by meaning: “a After b” counts as “b before a”, and “a During b” as “b contains a”.
      </Text>
    </>
  );
}

export function ByDocument({ agreement: { documents }, row, open }: ViewProps) {
  const [page, setPage] = useState(1);
  const valueOf = ({ rows }: (typeof documents)[number]) => headline(row, rows[row]);
  const shown = sort(documents, (a, b) => ascending(valueOf(a) ?? 2, valueOf(b) ?? 2)).slice(
    (page - 1) * PAGE,
    page * PAGE,
  );
  return (
    <>
      <Dots
        label={`${headlineName(row)} on ${ROWS[row].toLowerCase()}, lowest first`}
        points={shown.map((found) => ({ name: found.title, value: valueOf(found) }))}
      />
      <Figures
        head={["Document", ...ROW_HEADS]}
        body={shown.map(({ id, title, rows }) => [
          shorten(title, 50),
          ...rowCells(rows, { document: id, about: title }, open),
        ])}
      />
      <Pagination
        hideWithOnePage
        size="sm"
        total={Math.ceil(documents.length / PAGE)}
        value={page}
        onChange={setPage}
      />
    </>
  );
}

export function OverTime({ agreement: { periods }, open }: ViewProps) {
  const points = KAPPA_ROWS.flatMap((row) =>
    periods.map(({ since, rows }) => ({ Day: new Date(since), Kappa: rows[row]?.kappa, Measure: ROWS[row] })),
  ).filter(({ Kappa }) => Kappa != null);
  const isWeekly = periods[0]!.since !== periods[0]!.until;
  const channels = { x: "Day", y: "Kappa" };
  const options: Plot.PlotOptions = {
    height: 260,
    x: {
      label: null,
      type: "utc",
      inset: 20,
      ticks: periods.length < 12 ? periods.map(({ since }) => new Date(since)) : undefined,
      tickFormat: "%-d %b",
    },
    y: { grid: true, domain: [Math.min(0, min(points, ({ Kappa }) => Kappa) ?? 0), 1] },
    color: { legend: true, domain: KAPPA_ROWS.map((row) => ROWS[row]), range: SERIES },
    marks: [
      Plot.line(points, { ...channels, stroke: "Measure" }),
      Plot.dot(points, { ...channels, fill: "Measure", r: 4, tip: TIP }),
    ],
  };
  return (
    <>
      <Chart label="Kappa over time" options={options} />
      <Figures
        head={[isWeekly ? "Week from (UTC)" : "Day (UTC)", "Documents", ...ROW_HEADS]}
        body={periods.map(({ since, until, documents, rows }) => [
          since,
          count(documents),
          ...rowCells(rows, { since, until, about: isWeekly ? `the week from ${since}` : since }, open),
        ])}
      />
      <Text size="xs" c="dimmed">
        A pair's work on a document counts when the later of the two submitted it.
      </Text>
    </>
  );
}

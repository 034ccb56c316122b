import { SimpleGrid, Table, Text, Title } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import { useQueries } from "@tanstack/react-query";

import { runQuery } from "../../api/queries";
import { Chart, SERIES, TIP } from "../../components/Chart";
import { ErrorMessage, Spinner } from "../../components/States";
import { count, percent } from "../../format";
import { type Board, type Row, shortName } from "./rows";

export interface ViewProps {
  dataset: number;
  board: Board;
  chosen: Row[];
}

type Breakdown = "by_length" | "by_link";

const ACCURACY = { label: "Accuracy", grid: true, zero: true, nice: true, tickFormat: ".0%" };

function series({ board, chosen }: ViewProps): Plot.PlotOptions {
  const domain = chosen.map((row) => shortName(board, row));
  return { color: { domain, range: SERIES }, symbol: { domain, legend: true } };
}

const slices = ({ board, chosen }: ViewProps, by: Breakdown) =>
  chosen.flatMap((row) =>
    row[by].map((slice) => ({
      ...slice,
      model: shortName(board, row),
      low: slice.interval[0],
      high: slice.interval[1],
    })),
  );

export function ByLength(props: ViewProps) {
  const [points, channels] = [slices(props, "by_length"), { x: "name", y: "accuracy" }];
  const options: Plot.PlotOptions = {
    ...series(props),
    height: 320,
    marginBottom: 40,
    x: {
      type: "point",
      label: "Tokens that the chain spans in the document",
      domain: props.board.rows[0]!.by_length.map(({ name }) => name),
    },
    y: ACCURACY,
    marks: [
      Plot.line(points, { ...channels, stroke: "model", strokeWidth: 1.8 }),
      Plot.dot(points, { ...channels, fill: "model", symbol: "model", r: 4, tip: TIP }),
    ],
  };
  return (
    <>
      <Chart label="Accuracy by the chain's length in tokens" options={options} />
      <Figures {...props} by="by_length" />
    </>
  );
}

export function ByLink(props: ViewProps) {
  const [points, kinds] = [slices(props, "by_link"), props.board.rows[0]!.by_link.map(({ name }) => name)];
  const [channels, shared] = [{ fx: "name", x: "model" }, series(props)];
  const options: Plot.PlotOptions = {
    ...shared,
    height: 300,
    fx: { label: null, domain: kinds, padding: 0.25 },
    x: { axis: null, domain: shared.color!.domain },
    y: ACCURACY,
    marks: [
      Plot.ruleX(points, { ...channels, y1: "low", y2: "high", stroke: "model", strokeWidth: 1.8 }),
      Plot.dot(points, { ...channels, y: "accuracy", fill: "model", symbol: "model", r: 5, tip: TIP }),
    ],
  };
  return (
    <>
      <Chart label="Accuracy by kind of link, with 95% intervals" options={options} />
      <Figures {...props} by="by_link" />
      {kinds.length === 1 && (
        <Text size="sm" c="dimmed">
          All of these questions are of one kind.
        </Text>
      )}
    </>
  );
}

function Figures({ board, chosen, by }: ViewProps & { by: Breakdown }) {
  const columns = board.rows[0]![by];
  return (
    <Table
      className="figures"
      verticalSpacing={4}
      data={{
        head: ["Model", ...columns.map(({ name }) => name)],
        body: [
          ...chosen.map((row) => [shortName(board, row), ...row[by].map(({ accuracy }) => percent(accuracy))]),
          ["Questions", ...columns.map(({ questions }) => count(questions))],
        ],
      }}
    />
  );
}

const RUNS_OF_A_MODEL = 5;

export function Curves(props: ViewProps) {
  const wanted = props.chosen.flatMap((row) =>
    row.runs.slice(0, RUNS_OF_A_MODEL).map((id) => ({ id: Number(id), model: shortName(props.board, row) })),
  );
  const runs = useQueries({ queries: wanted.map(({ id }) => runQuery(id)) });
  const failure = runs.find(({ error }) => error)?.error;
  if (failure) return <ErrorMessage message={failure.message} />;
  if (runs.some(({ isPending }) => isPending)) return <Spinner />;
  const points = runs.flatMap(({ data }, at) =>
    data!.curve.filter(({ phase }) => phase === "Training").map((point) => ({ ...point, ...wanted[at]! })),
  );
  if (!points.length) {
    return (
      <Text size="sm" c="dimmed">
        None of the ticked models takes optimiser steps, so there is no curve.
      </Text>
    );
  }
  const drawn = new Set(points.map(({ model }) => model));
  const stepless = [...new Set(wanted.map(({ model }) => model))].filter((model) => !drawn.has(model));
  const validated = points.filter(({ validation_accuracy }) => validation_accuracy !== null);
  const shared = { ...series(props), height: 300, marginBottom: 36, x: { label: "Step", zero: true } };
  const line = (data: typeof points, y: string) =>
    Plot.line(data, { x: "step", y, z: "id", stroke: "model", strokeWidth: 1.5, tip: TIP });
  const dots = (data: typeof points, y: string) => Plot.dot(data, { x: "step", y, fill: "model", symbol: "model" });
  const charts = {
    "Training loss": {
      y: { label: null, grid: true, zero: true },
      marks: [line(points, "loss"), dots(validated, "loss")],
    },
    "Validation accuracy": {
      y: { ...ACCURACY, label: null },
      marks: [line(validated, "validation_accuracy"), dots(validated, "validation_accuracy")],
    },
  };
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {Object.entries(charts).map(([title, own]) => (
          <div key={title} style={{ minWidth: 0 }}>
            <Title order={3}>{title}</Title>
            <Chart label={title} options={{ ...shared, ...own }} />
          </div>
        ))}
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        One line for each run, up to {RUNS_OF_A_MODEL} of a model. Models have different losses, so compare only their
        shapes.{stepless.length > 0 && ` These take no optimiser steps, so have no curve: ${stepless.join(", ")}.`}
      </Text>
    </>
  );
}

import { Anchor, Checkbox, Paper, Table, Text } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";

import type { Schemas } from "../../api/types";
import { SERIES } from "../../components/Chart";
import { useCurrentProject } from "../../components/params";
import { capitalise, duration, NONE, percent, plural } from "../../format";
import { type Board, nameOf, type Row } from "./rows";

const HEADINGS = ["Model", "Accuracy", "95% interval", "Against the best", "p", "p (Holm)", "Training"];

const points = (share: number) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
const pValue = (p?: number) => (p === undefined ? NONE : p < 0.001 ? "<0.001" : p.toFixed(3));

interface Props {
  board: Board;
  chosen: string[];
  onChoose: (keys: string[]) => void;
}

export function RankingTable({ board: { rows, rules, people }, chosen, onChoose }: Props) {
  const [showsRules, setShowsRules] = useState(false);
  const toggle = (key: string) =>
    onChoose(chosen.includes(key) ? chosen.filter((own) => own !== key) : [...chosen, key]);
  return (
    <Paper style={{ overflowX: "auto" }}>
      <Table className="figures" verticalSpacing={5} horizontalSpacing="sm" aria-label="Ranking">
        <Table.Thead>
          <Table.Tr>
            {HEADINGS.map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={row.key}>
              <Table.Td>
                <div className="ranked-model">
                  <Checkbox
                    size="xs"
                    aria-label={`Plot ${nameOf(row)}`}
                    checked={chosen.includes(row.key)}
                    disabled={chosen.length >= SERIES.length && !chosen.includes(row.key)}
                    onChange={() => toggle(row.key)}
                  />
                  <Name row={row} />
                </div>
              </Table.Td>
              <Figures row={row} />
            </Table.Tr>
          ))}
          {(showsRules ? rules : rules.slice(0, 1)).map((rule, at) => (
            <Other key={rule.name} yardstick={{ ...rule, name: `${at ? "Cheap" : "Best cheap"} rule: ${rule.name}` }}>
              {at === 0 && (
                <Anchor component="button" size="xs" underline="always" onClick={() => setShowsRules(!showsRules)}>
                  {showsRules ? "Show only the best rule" : `Show all ${rules.length} rules`}
                </Anchor>
              )}
            </Other>
          ))}
          {people.map((check, at) => (
            <Other key={at} yardstick={check} />
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}

function Name({ row: { model, detail, runs, seeds, unreadable } }: { row: Row }) {
  const remarks = [detail, seeds > 1 && `${seeds} seeds`, unreadable > 0 && `${percent(unreadable)} unreadable`];
  return (
    <span>
      <Anchor component={Link} to={`/projects/${useCurrentProject().id}/runs/${runs[0]}`} size="sm" fw={600}>
        {model}
      </Anchor>{" "}
      <Text span size="xs" c="dimmed">
        {remarks.filter(Boolean).join("; ")}
      </Text>
    </span>
  );
}

function Figures({
  row: { accuracy, interval, seed_deviation: spread, against_best: gap, training_seconds },
}: {
  row: Row;
}) {
  const cells = [
    <>
      <b>{percent(accuracy)}</b>
      {spread !== null && ` ± ${(100 * spread).toFixed(1)}`}
    </>,
    interval.map(percent).join(" to "),
    gap ? `${points(gap.difference)} (${gap.interval.map(points).join(" to ")})` : NONE,
    pValue(gap?.p),
    pValue(gap?.adjusted_p),
    duration(training_seconds),
  ];
  return cells.map((cell, at) => <Table.Td key={at}>{cell}</Table.Td>);
}

function Other({ yardstick, children }: { yardstick: Schemas["Yardstick"]; children?: React.ReactNode }) {
  return (
    <Table.Tr bg="var(--backdrop)">
      <Table.Td>
        {capitalise(yardstick.name)}{" "}
        <Text span size="xs" c="dimmed">
          {plural(yardstick.questions, "question")}
        </Text>
      </Table.Td>
      <Table.Td>
        <b>{percent(yardstick.accuracy)}</b>
      </Table.Td>
      <Table.Td colSpan={HEADINGS.length - 2}>{children}</Table.Td>
    </Table.Tr>
  );
}

import { Anchor, Badge, Drawer, Group, Paper, SimpleGrid, Table, Text, Title } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import { groups, min } from "d3-array";
import { useState } from "react";
import { Link } from "react-router";

import type { Project, Schemas } from "../../api/types";
import { Chart, SERIES, TIP } from "../../components/Chart";
import { count, duration, NONE, share, when } from "../../format";
import { stageName } from "../stages";

type Person = Schemas["PersonProgress"];

const DRIFTS = { falling: "Drifting", low: "Under the pass mark" };

const timeOf = (seconds: number | null) => (seconds === null ? NONE : duration(seconds));

export function PeopleProgress({ project, people }: { project: Project; people: Person[] }) {
  const [opened, setOpened] = useState<Person>();
  const names = [...new Set(people.map(({ username }) => username))].sort();
  return (
    <>
      {groups(people, ({ stage }) => stage).map(([stage, theirs]) => (
        <Paper key={stage} p="md">
          <Title order={3}>{stageName(project, stage)}</Title>
          <Table
            className="figures aligned"
            layout="fixed"
            verticalSpacing={6}
            horizontalSpacing="xs"
            data={{
              head: [
                "Annotator",
                "Submitted",
                "Open",
                "Sent back",
                "Skipped",
                "Median time",
                "Against gold",
                "Latest three",
              ],
              body: theirs.map((person) => [
                <Group gap="xs">
                  <Anchor component="button" size="sm" fw={600} onClick={() => setOpened(person)}>
                    {person.username}
                  </Anchor>
                  {person.has_left && <Badge color="gray">Left</Badge>}
                  {person.drift && <Badge color="red">{DRIFTS[person.drift]}</Badge>}
                </Group>,
                ...[person.submitted, person.open, person.returned, person.skipped].map(count),
                timeOf(person.median_seconds),
                share(person.score),
                share(person.recent_score),
              ]),
            }}
          />
          <Trends people={theirs} names={names} passMark={project.stages[stage]!.pass_mark} />
        </Paper>
      ))}
      <Text size="xs" c="dimmed">
        Time is counted between edits and scrolls, without pauses of over five minutes. The score is F1 against the
        adjudicated gold, which was made from these people's work and so flatters them. Someone is drifting when their
        latest three documents score more than ten points under their earlier ones. Times and scores cover each person's
        latest 50 documents in a stage.
      </Text>
      {opened && (
        <Drawer
          opened
          onClose={() => setOpened(undefined)}

          size="xl"
          title={
            <b>
              {opened.username} · {stageName(project, opened.stage)}
            </b>
          }
        >
          <Table
            className="figures"
            data={{
              head: ["Document", "Submitted", "Words", "Time", "Against gold"],
              caption: opened.submissions.length ? undefined : "Nothing submitted yet.",
              body: opened.submissions.toReversed().map(({ work, title, words, submitted_at, seconds, score }) => [
                <Anchor component={Link} to={`/work/${work}`} size="sm">
                  {title}
                </Anchor>,
                when(submitted_at),
                count(words),
                timeOf(seconds),
                score === null ? (
                  NONE
                ) : (
                  <Anchor component={Link} to={`/work/${work}/feedback`} size="sm">
                    {share(score)}
                  </Anchor>
                ),
              ]),
            }}
          />
        </Drawer>
      )}
    </>
  );
}

function Trends({ people, names, passMark }: { people: Person[]; names: string[]; passMark: number }) {
  const all = people.flatMap(({ username, submissions, submitted }) =>
    submissions.map((submission, at) => ({ ...submission, username, number: submitted - submissions.length + at + 1 })),
  );
  function trend(
    label: string,
    valueOf: (point: (typeof all)[number]) => number | null,
    y: Plot.ScaleOptions,
    rule?: number,
  ) {
    const points = all.filter((point) => valueOf(point) !== null);
    if (points.length < 2 * people.length) return null;
    const channels = { x: "number", y: valueOf };
    const domain = people.map(({ username }) => username);
    const options: Plot.PlotOptions = {
      height: 200,
      marginBottom: 36,
      x: { label: "Documents, in the order submitted", interval: 1, type: "linear", tickFormat: "d", inset: 10 },
      y: { label, grid: true, nice: true, ...y },
      color: { legend: true, domain, range: domain.map((name) => SERIES[names.indexOf(name) % SERIES.length]) },
      marks: [
        rule ? Plot.ruleY([rule], { strokeDasharray: "4 3" }) : null,
        Plot.line(points, { ...channels, stroke: "username" }),
        Plot.dot(points, { ...channels, fill: "username", title: "title", tip: TIP }),
      ],
    };
    return <Chart key={label} label={label} options={options} />;
  }
  const lowest = Math.min(passMark, min(all, ({ score }) => score) ?? 1) - 0.05;
  const charts = [
    trend(
      "Score against gold, with the pass mark",
      ({ score }) => score,
      { domain: [Math.max(0, lowest), 1], tickFormat: ".0%" },
      passMark,
    ),
    trend("Minutes for a document", ({ seconds }) => seconds && seconds / 60, { zero: true }),
  ].filter(Boolean);
  return (
    charts.length > 0 && (
      <SimpleGrid mt="md" cols={{ base: 1, sm: charts.length }}>
        {charts}
      </SimpleGrid>
    )
  );
}

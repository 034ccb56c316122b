import { Alert, Paper, SimpleGrid, Table, Text } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import { IconAlertTriangle, IconListCheck } from "@tabler/icons-react";
import { sum } from "d3-array";
import { useMemo } from "react";

import type { Schemas } from "../../api/types";
import { Chart, SERIES, TIP } from "../../components/Chart";
import { Figure, SectionHeading } from "../../components/Headings";
import { capitalise, count, figure, percent, plural, share, some } from "../../format";
import { AuditChart, type Audits } from "./AuditChart";
import { bySplit, SPLIT_LABELS, SPLITS } from "./splits";
import { sideBySide, statistics } from "./statistics";
import { Unused } from "./Unused";

export function Overview({ manifest }: { manifest: Schemas["Manifest"] }) {
  const splits = bySplit(manifest.audit);
  const folds = (manifest.fold_audit ?? []).map((audit, index): Audits[number] => [`Fold ${index + 1}`, audit]);
  const audits = folds.length ? folds : splits;
  const rules = Object.keys(audits.find(([, audit]) => audit.questions)?.[1].rules ?? {});
  const [contradicted, chance] = [Object.keys(manifest.contradictions), 1 / (manifest.options.options ?? 5)];
  const unknown = Object.keys(manifest.unknown_labels);
  return (
    <>
      <SimpleGrid cols={Math.min(5, audits.length)}>
        {audits.map(([label, { questions, documents }]) => (
          <Figure
            key={label}
            label={`${label} questions`}
            value={count(questions)}
            note={`from ${plural(documents, "document")}`}
          />
        ))}
      </SimpleGrid>
      {manifest.checks?.map(({ split, checked, ambiguous, kappa, accuracy, parent_digest }) => (
        <Alert key={parent_digest} color="teal" icon={<IconListCheck />} title="Checked">
          Two checkers answered {plural(checked, `${split} question`)} of version {parent_digest.slice(0, 12)}, with
          accuracy {percent(accuracy)} and kappa {figure(kappa)}. Left out as ambiguous: {count(ambiguous)}.
        </Alert>
      ))}
      {contradicted.length > 0 && (
        <Alert color="orange" icon={<IconAlertTriangle />} title="Some gold links contradict each other">
          The events involved were kept out of questions. Each document’s graph shows the links: {some(contradicted)}.
        </Alert>
      )}
      {unknown.length > 0 && (
        <Alert color="orange" icon={<IconAlertTriangle />} title="Some link labels had no meaning">
          They ordered nothing: {some(unknown)}. Give them one under Setup, and build again.
        </Alert>
      )}
      <Unused reasons={manifest.without_questions} of={manifest.source_documents} />
      <SectionHeading
        title="Shortcut audit"
        about={`The accuracy of rules that never read the text. Chance is ${percent(chance)}; a model should beat them all.`}
      />
      <Paper p="md">
        <SimpleGrid cols={{ md: audits.length > 4 ? 1 : 2 }} spacing="xl">
          <AuditChart audits={audits} chance={chance} />
          <Table
            className="figures"
            verticalSpacing={3}
            data={{
              head: ["Pick the option that is", ...audits.map(([label]) => label)],
              body: rules.map((rule) => [capitalise(rule), ...audits.map(([, audit]) => share(audit.rules[rule]))]),
            }}
          />
        </SimpleGrid>
      </Paper>
      <SectionHeading
        title="Statistics"
        about={`Of the documents that give questions, as in Table 2 of the DocScript paper.${folds.length ? " The splits are fold 1’s." : ""}`}
      />
      <Paper>
        <Table
          className="figures"
          verticalSpacing={5}
          data={{
            head: ["Statistic", ...SPLIT_LABELS, "All"],
            body: sideBySide([...SPLITS.map((split) => [split]), SPLITS].map((chosen) => statistics(manifest, chosen))),
          }}
        />
      </Paper>
      {!!manifest.distance_bins?.length && (
        <SimpleGrid cols={{ md: 2 }}>
          <Histogram
            title="Words from the last context event to the answer"
            manifest={manifest}
            of="answer_distances"
          />
          <Histogram title="Words that a question’s chain spans" manifest={manifest} of="extents" />
        </SimpleGrid>
      )}
    </>
  );
}

function Histogram({
  title,
  manifest,
  of,
}: {
  title: string;
  manifest: Schemas["Manifest"];
  of: "answer_distances" | "extents";
}) {
  const options = useMemo((): Plot.PlotOptions => {
    const bins = manifest.distance_bins!.map((from, at, starts) => ({
      words: starts[at + 1] ? `${from}–${starts[at + 1]! - 1}` : `${from}+`,
      questions: sum(Object.values(manifest.audit), (audit) => audit[of]?.[at]),
    }));
    return {
      height: 220,
      marginLeft: 50,
      marginBottom: 52,
      x: { domain: bins.map(({ words }) => words), label: "Words", tickRotate: -25 },
      y: { grid: true, label: "Questions" },
      marks: [Plot.barY(bins, { x: "words", y: "questions", fill: SERIES[0], tip: TIP }), Plot.ruleY([0])],
    };
  }, [manifest, of]);
  return (
    <Paper p="md">
      <Text size="sm" fw={600} mb="xs">
        {title}
      </Text>
      <Chart label={title} options={options} />
    </Paper>
  );
}

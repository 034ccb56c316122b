import { Alert, Paper, SimpleGrid, Stack, Table, Text, Title } from "@mantine/core";
import { IconEyeOff, IconScale } from "@tabler/icons-react";

import { useAgreement } from "../api/queries";
import type { Schemas } from "../api/types";
import { Figure, SectionHeading } from "../components/Headings";
import { useCurrentProject } from "../components/params";
import { Empty, Loaded } from "../components/States";
import { count, percent, plural } from "../format";

const ROWS = [
  { key: "events", label: "Events" },
  { key: "times", label: "Times" },
  { key: "temporal", label: "Temporal links" },
  { key: "causal", label: "Causal links" },
  { key: "anchors", label: "Links to times" },
] as const;

const figure = (value: number | null) => (value === null ? "–" : value.toFixed(3));

export function AgreementPage() {
  const project = useCurrentProject();
  return (
    <Stack>
      <SectionHeading
        title="Agreement"
        about="Cohen's kappa, pooled over the documents that both people submitted. 1 is perfect, and 0 is chance."
      />
      <Loaded query={useAgreement(project.id)}>
        {({ pairs, hidden_documents }) => (
          <Stack gap="xl">
            {hidden_documents > 0 && (
              <Alert icon={<IconEyeOff />}>
                These figures leave out {plural(hidden_documents, "document")} that you are still annotating.
              </Alert>
            )}
            {pairs.map((pair) => (
              <Pair key={pair.annotators.join()} pair={pair} />
            ))}
            {pairs.length === 0 && (
              <Paper>
                <Empty icon={IconScale} title="Nothing to compare yet">
                  Figures appear when two people have submitted the same document.
                </Empty>
              </Paper>
            )}
          </Stack>
        )}
      </Loaded>
    </Stack>
  );
}

function Pair({ pair }: { pair: Schemas["PairAgreement"] }) {
  return (
    <Stack gap="sm">
      <Title order={3}>
        {pair.annotators.join(" and ")}{" "}
        <Text span c="dimmed" size="sm">
          {plural(pair.documents, "document")}
        </Text>
      </Title>
      <SimpleGrid cols={{ base: 2, sm: 4 }}>
        {ROWS.slice(0, 4).map(({ key, label }) => (
          <Figure
            key={key}
            label={label}
            value={pair[key].kappa === null ? "Undefined" : figure(pair[key].kappa)}
            note={pair[key].undefined_because ?? `Kappa on ${count(pair[key].units)} ${pair[key].unit}`}
          />
        ))}
      </SimpleGrid>
      <Paper>
        <Table
          data={{
            head: ["Measure", "Kappa", "95% interval", "Observed", "F1", "Counted over"],
            body: ROWS.map(({ key, label }) => {
              const { kappa, interval, observed, f1, units, unit } = pair[key];
              return [
                label,
                figure(kappa),
                interval ? interval.map(figure).join(" to ") : "–",
                observed === null ? "–" : percent(observed),
                figure(f1),
                `${count(units)} ${unit}`,
              ];
            }),
          }}
        />
      </Paper>
      <Text size="xs" c="dimmed">
        Intervals resample documents, so they need at least two. F1 compares exact spans, and links as they were drawn.
      </Text>
    </Stack>
  );
}

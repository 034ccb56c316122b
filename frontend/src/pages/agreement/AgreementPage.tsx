import { Alert, Group, NativeSelect, Paper, SimpleGrid, Stack, Table, Tabs, Text } from "@mantine/core";
import { IconEyeOff, IconScale } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, send, withTuples } from "../../api/client";
import { ALWAYS_FRESH } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { DownloadMenu } from "../../components/DownloadMenu";
import { Figure, SectionHeading } from "../../components/Headings";
import { useCurrentProject } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count, figure, NONE, plural, share, some } from "../../format";
import { STAGE_NAMES } from "../stages";
import { ByDocument, ByLabel, ByPair, OverTime } from "./Breakdowns";
import { CasesDrawer } from "./CasesDrawer";
import { CellButton } from "./CellButton";
import { Confusion } from "./Confusion";
import { type Cell, type Row, ROW_ORDER, ROWS, type ViewProps } from "./rows";

const VIEWS = {
  pairs: { title: "By pair", View: ByPair },
  labels: { title: "By label", View: ByLabel },
  documents: { title: "By document", View: ByDocument },
  time: { title: "Over time", View: OverTime },
  confusion: { title: "Confusion", View: Confusion },
};
const FORMATS = { csv: "CSV", markdown: "Markdown", latex: "LaTeX" };

type Scope = { first: string; second: string };
const EVERYONE: Scope = { first: "", second: "" };

const useAgreement = (id: number, query: Scope) =>
  useQuery({
    queryKey: ["agreement", id, query],
    queryFn: () =>
      send(api.GET("/api/projects/{id}/agreement/", { params: { path: { id }, query } })).then(
        withTuples<Schemas["Agreement"]>,
      ),
    ...ALWAYS_FRESH,
  });

export function AgreementPage() {
  const { id } = useCurrentProject();
  const [pairAt, setPairAt] = useState("");
  const pairs = useAgreement(id, EVERYONE).data?.report.pairs.map(({ annotators }) => annotators) ?? [];
  const pair = pairAt ? pairs[Number(pairAt)] : undefined;
  const scope = pair ? { first: pair[0], second: pair[1] } : EVERYONE;
  const [cell, setCell] = useState<Cell>();
  return (
    <Stack>
      <SectionHeading
        title="Agreement"
        about="Cohen's kappa, pooled over submitted work: 1 is perfect, and 0 is chance. Choose any figure to see the disagreements behind it."
      >
        {pairs.length > 1 && (
          <NativeSelect
            aria-label="Annotators"
            value={pairAt}
            onChange={({ target }) => setPairAt(target.value)}
            data={[
              { value: "", label: "All annotators" },
              ...pairs.map((names, at) => ({ value: String(at), label: names.join(" and ") })),
            ]}
          />
        )}
        <DownloadMenu
          label="Table for a paper"
          formats={FORMATS}
          disabled={!pairs.length}
          addressOf={(table) => `/api/projects/${id}/agreement/table/?${new URLSearchParams({ ...scope, table })}`}
        />
      </SectionHeading>
      <Loaded query={useAgreement(id, scope)}>
        {(agreement) => (
          <>
            {agreement.hidden_documents > 0 && (
              <Alert icon={<IconEyeOff />}>
                These figures leave out {plural(agreement.hidden_documents, "document")} that you are still annotating.
              </Alert>
            )}
            {agreement.from_starting_point > 0 && (
              <Alert color="orange">
                On {plural(agreement.from_starting_point, "document")}, everyone began from the same imported
                annotations. That raises agreement.
              </Alert>
            )}
            {agreement.suggestions.map(({ stage, documents, accepted }) => (
              <Alert key={stage} color="orange">
                At the stage “{STAGE_NAMES[stage]}”, annotators were shown a model's suggestions on{" "}
                {plural(documents.length, "document")}, and accepted {count(accepted)}. That raises agreement. The
                documents: {some(documents)}.
              </Alert>
            ))}
            {agreement.report.pairs.length ? (
              <Figures agreement={agreement} open={(chosen) => setCell({ ...scope, ...chosen })} />
            ) : (
              <Paper>
                <Empty icon={IconScale} title="Nothing to compare yet">
                  Figures appear when two people have submitted the same document.
                </Empty>
              </Paper>
            )}
          </>
        )}
      </Loaded>
      {cell && <CasesDrawer project={id} cell={cell} onClose={() => setCell(undefined)} />}
    </Stack>
  );
}

function Figures({ agreement, open }: Omit<ViewProps, "row">) {
  const { overall, alpha, pairs } = agreement.report;
  const [view, setView] = useState<keyof typeof VIEWS>(pairs.length > 1 ? "pairs" : "documents");
  const [row, setRow] = useState<Row>("events");
  const [{ View }, isGroup] = [VIEWS[view], Object.keys(alpha).length > 0];
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 4 }}>
        {ROW_ORDER.slice(0, 4).map((key) => {
          const { kappa, units, unit, undefined_because: reason } = overall[key];
          return (
            <Figure
              key={key}
              label={ROWS[key]}
              value={kappa === null ? "Undefined" : figure(kappa)}
              note={reason ?? `Kappa on ${count(units)} ${unit}`}
            />
          );
        })}
      </SimpleGrid>
      <Paper style={{ overflowX: "auto" }}>
        <Table
          className="figures"
          verticalSpacing={6}
          horizontalSpacing="sm"
          data={{
            head: [
              "Measure",
              "Kappa",
              "95% interval",
              ...(isGroup ? ["Alpha"] : []),
              "Observed",
              "F1",
              "Relaxed F1",
              ...(isGroup ? ["Mean F1"] : []),
              "Counted over",
            ],
            body: ROW_ORDER.map((key) => {
              const { kappa, interval, observed, f1, relaxed_f1, mean_f1, units, unit } = overall[key];
              const cells = [
                figure(kappa),
                interval ? interval.map(figure).join(" to ") : NONE,
                ...(isGroup ? [figure(alpha[key])] : []),
                share(observed),
                figure(f1),
                figure(relaxed_f1),
                ...(isGroup ? [figure(mean_f1)] : []),
              ];
              return [
                ROWS[key],
                ...cells.map((text) => <CellButton onClick={() => open({ row: key })}>{text}</CellButton>),
                `${count(units)} ${unit}`,
              ];
            }),
          }}
        />
      </Paper>
      <Text size="xs" c="dimmed">
        From {plural(overall.documents, "document")} and {plural(pairs.length, "pair")} of annotators. Intervals
        resample documents. F1 compares exact spans, and links as drawn; relaxed F1 also accepts overlapping spans, and
        links that follow from the other person's.{" "}
        {isGroup && "Units are summed over the pairs. Alpha is Krippendorff's. Mean F1 counts each pair the same. "}
        {agreement.returned > 0 &&
          `Submissions that were sent back and revised, and so are not wholly independent: ${count(agreement.returned)}.`}
      </Text>
      <Paper>
        <Tabs value={view} onChange={(name) => setView(name as typeof view)}>
          <Group px="md" pt="xs" wrap="nowrap">
            <Tabs.List flex={1}>
              {Object.entries(VIEWS).map(([name, { title }]) => (
                <Tabs.Tab key={name} value={name}>
                  {title}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {view !== "labels" && view !== "time" && (
              <NativeSelect
                size="xs"
                aria-label="Measure to chart"
                value={row}
                onChange={({ target }) => setRow(target.value as Row)}
                data={ROW_ORDER.map((value) => ({ value, label: ROWS[value] }))}
              />
            )}
          </Group>
          <Tabs.Panel value={view} p="md" style={{ overflowX: "auto" }}>
            <Stack>
              <View key={row} {...{ agreement, row, open }} />
            </Stack>
          </Tabs.Panel>
        </Tabs>
      </Paper>
    </>
  );
}

import { Divider, Group, NativeSelect, NumberInput, Paper, SimpleGrid, Stack, Switch, Title } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useState } from "react";

import { api, at, send } from "../../api/client";
import type { Project, Schemas } from "../../api/types";
import { Choices } from "../../components/Choices";
import { SectionHeading } from "../../components/Headings";
import { type Plan, PLANS } from "../plans";
import { STAGE_NAMES } from "../stages";
import { SaveButtons } from "./SaveButtons";

type Stage = Schemas["Stage"];

const KINDS: Record<Plan, Stage["kind"][]> = { staged: ["spans", "temporal", "causal"], single: ["all"] };

export function StagesSetup({ project }: { project: Project }) {
  const [draft, setDraft] = useState<Schemas["StagesChange"]>();
  const stages = draft?.after ?? project.stages;
  const change = (after: Stage[]) => setDraft({ before: draft?.before ?? project.stages, after });
  const save = useMutation({
    mutationFn: () => send(api.PUT("/api/projects/{id}/stages/", { ...at(project.id), body: draft! })),
    onSuccess() {
      setDraft(undefined);
      notifications.show({ color: "teal", message: "The stages are saved." });
    },
  });
  const choosePlan = (plan: Plan) =>
    change(
      KINDS[plan].length === project.stages.length
        ? project.stages
        : KINDS[plan].map((kind) => ({ ...stages[0]!, kind })),
    );
  return (
    <>
      <SectionHeading title="Stages" about="Each stage is annotated independently, then adjudicated.">
        <SaveButtons
          changed={!equal(draft?.before, draft?.after)}
          isPending={save.isPending}
          onSave={() => save.mutate()}
          onDiscard={() => setDraft(undefined)}
        />
      </SectionHeading>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        {stages.map((stage, index) => (
          <StageCard
            key={stage.kind}
            stage={stage}
            onChange={(parts) => change(stages.with(index, { ...stage, ...parts }))}
          />
        ))}
      </SimpleGrid>
      <Paper p="md">
        <Choices
          label="Until the first document is assigned, you can change between"
          value={stages.length > 1 ? "staged" : "single"}
          choices={PLANS}
          onChange={choosePlan}
        />
      </Paper>
    </>
  );
}

function StageCard({ stage, onChange }: { stage: Stage; onChange: (parts: Partial<Stage>) => void }) {
  const flag = (name: "self_service" | "hide_names" | "suggestions" | "qualifying", label: string) => (
    <Switch label={label} checked={stage[name]} onChange={({ target }) => onChange({ [name]: target.checked })} />
  );
  const whole = { min: 1, allowDecimal: false, allowNegative: false };
  return (
    <Paper p="md" role="group" aria-label={STAGE_NAMES[stage.kind]}>
      <Stack gap="sm">
        <Title order={3}>{STAGE_NAMES[stage.kind]}</Title>
        <NumberInput
          label="Annotators for each document"
          {...whole}
          max={10}
          value={stage.annotators || ""}
          onChange={(value) => onChange({ annotators: Number(value) })}
        />
        {flag("self_service", "People take the next document themselves")}
        {flag("suggestions", "Show a model's suggestions")}
        <Divider />
        <NativeSelect
          label="Merge without asking"
          value={stage.merging}
          data={[
            { value: "unanimous", label: "What everyone agrees on" },
            { value: "majority", label: "What more than half agree on" },
          ]}
          onChange={({ target }) => onChange({ merging: target.value as Stage["merging"] })}
        />
        {flag("hide_names", "Hide names while adjudicating")}
        <Divider />
        {flag("qualifying", "Annotators must pass a test first")}
        <Group grow>
          <NumberInput
            label="Annotations in it"
            {...whole}
            max={10_000}
            disabled={!stage.qualifying}
            value={stage.test_size || ""}
            onChange={(value) => onChange({ test_size: Number(value) })}
          />
          <NumberInput
            label="Pass mark (F1)"
            {...whole}
            max={100}
            suffix="%"
            value={Math.round(stage.pass_mark * 100) || ""}
            onChange={(value) => onChange({ pass_mark: Number(value) / 100 })}
          />
        </Group>
      </Stack>
    </Paper>
  );
}

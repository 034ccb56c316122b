import { Group, NumberInput, Radio, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import type { Project, Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { plural } from "../../format";
import { SPLIT_LABELS } from "./splits";

export function BuildForm({ project }: { project: Project }) {
  const navigate = useNavigate();
  const [recipe, setRecipe] = useState<Schemas["Recipe"]>("balanced");
  const [shares, setShares] = useState<(number | string)[]>([70, 10, 20]);
  const [seed, setSeed] = useState<number | string>(0);
  const build = useMutation({
    mutationFn() {
      const body = { recipe, split: shares.map(Number) as [number, number, number], seed: Number(seed) };
      return send(api.POST("/api/projects/{id}/datasets/", { ...at(project.id), body }));
    },
    meta: IN_FORM,
    onSuccess: (dataset) => navigate(String(dataset.id)),
  });
  return (
    <Form mutation={build} submit="Build">
      <Text size="sm">
        From {plural(project.statuses?.gold ?? 0, "gold document")}. Each question has four context events and five
        options.
      </Text>
      <Radio.Group label="Recipe" value={recipe} onChange={(value) => setRecipe(value as Schemas["Recipe"])}>
        <Stack gap="xs" mt="xs">
          <Radio
            value="balanced"
            label="Balanced"
            description="The answer is the option that comes soonest. Cheap rules, such as “next in the text”, are kept near chance."
          />
          <Radio
            value="paper"
            label="As in the DocScript paper"
            description="Distractors are unrelated to the chain. Cheap rules can score highly, so check the audit."
          />
        </Stack>
      </Radio.Group>
      <Group grow>
        {SPLIT_LABELS.map((label, index) => (
          <NumberInput
            key={label}
            label={`${label} share`}
            min={0}
            value={shares[index]}
            onChange={(value) => setShares(shares.with(index, value))}
          />
        ))}
      </Group>
      <NumberInput
        label="Seed"
        description="The same gold, options and seed give the same files."
        min={0}
        allowDecimal={false}
        value={seed}
        onChange={setSeed}
      />
    </Form>
  );
}

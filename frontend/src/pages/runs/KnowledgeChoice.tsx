import { NativeSelect } from "@mantine/core";

import { useKnowledge } from "../../api/queries";
import { KNOWLEDGE_SETTINGS } from "./choices";

interface Props {
  project: number;
  setting: string;
  value: number | null;
  onChange: (value: number | null) => void;
}

export function KnowledgeChoice({ project, setting, value, onChange }: Props) {
  const bases = useKnowledge(project).data?.filter(({ manifest }) => manifest) ?? [];
  const { label, none } = KNOWLEDGE_SETTINGS[setting]!;
  return (
    <NativeSelect
      label={label}
      value={value ?? ""}
      onChange={({ target }) => onChange(Number(target.value) || null)}
      data={[{ value: "", label: none }, ...bases.map(({ id, name }) => ({ value: String(id), label: name }))]}
    />
  );
}

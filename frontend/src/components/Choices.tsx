import { Radio, Stack } from "@mantine/core";

interface Props<Value> {
  label: string;
  value: Value;
  choices: readonly { value: Value; label: string; description?: string }[];
  onChange: (value: Value) => void;
}

export function Choices<Value extends string>({ choices, onChange, ...group }: Props<Value>) {
  return (
    <Radio.Group {...group} onChange={(value) => onChange(value as Value)}>
      <Stack gap="xs" mt="xs">
        {choices.map((choice) => (
          <Radio key={choice.value} {...choice} />
        ))}
      </Stack>
    </Radio.Group>
  );
}

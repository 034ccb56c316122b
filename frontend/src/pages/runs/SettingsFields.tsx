import { Accordion, Badge, Group, NativeSelect, SimpleGrid, Switch, TextInput } from "@mantine/core";

import type { Schemas } from "../../api/types";

export type Values = Schemas["RunDetail"]["settings"];
type Setting = Schemas["ModelSetting"];

/** A number is kept as it was typed, so "1e-4" and 0.0001 are the same value. */
export function differing(values: Values, preset: Values): Values {
  const isSame = (value: Values[string], own: Values[string]) =>
    value === own || (typeof own === "number" && value !== "" && Number(value) === own);
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => !isSame(value, preset[name]!)));
}

export const headingsOf = (settings: Setting[]) =>
  [...new Set(settings.map(({ heading }) => heading))].map((heading) => ({
    heading,
    members: settings.filter((setting) => setting.heading === heading),
  }));

interface Props {
  settings: Setting[];
  preset: Values;
  changes: Values;
  onChange: (changes: Values) => void;
}

export function SettingsFields({ settings, preset, changes, onChange }: Props) {
  const changed = differing(changes, preset);
  return (
    <Accordion variant="contained">
      {headingsOf(settings).map(({ heading, members }, at) => {
        const count = members.filter(({ name }) => name in changed).length;
        return (
          <Accordion.Item key={heading} value={String(at)}>
            <Accordion.Control fz="sm">
              <Group gap="xs" component="span">
                {heading}
                {count > 0 && <Badge component="span">{count} changed</Badge>}
              </Group>
            </Accordion.Control>
            <Accordion.Panel>
              <SimpleGrid cols={2}>
                {members.map((setting) => (
                  <Field
                    key={setting.name}
                    setting={setting}
                    value={changes[setting.name] ?? preset[setting.name]!}
                    onChange={(value) => onChange({ ...changes, [setting.name]: value })}
                  />
                ))}
              </SimpleGrid>
            </Accordion.Panel>
          </Accordion.Item>
        );
      })}
    </Accordion>
  );
}

interface FieldProps {
  setting: Setting;
  value: Values[string];
  onChange: (value: string | boolean) => void;
}

function Field({ setting, value, onChange }: FieldProps) {
  const labels = { label: setting.name, description: setting.help, size: "xs" };
  if (typeof value === "boolean") return <Switch {...labels} checked={value} onChange={() => onChange(!value)} />;
  const Input = setting.choices.length ? NativeSelect : TextInput;
  return (
    <Input
      {...labels}
      {...(setting.choices.length && { data: setting.choices })}
      inputWrapperOrder={["label", "input", "error", "description"]}
      value={value}
      error={faultOf(setting, String(value))}
      onChange={(event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value)}
    />
  );
}

function faultOf({ kind, optional, least, most }: Setting, typed: string) {
  if (!typed.trim() && !optional) return "Give a value.";
  if (kind === "string") return null;
  const number = Number(typed);
  if (!Number.isFinite(number)) return "Write a number, such as 8, 0.5 or 1e-4.";
  if (kind === "integer" && !Number.isInteger(number)) return "Write a whole number.";
  if (least !== null && number < least) return `This cannot be below ${least}.`;
  return most !== null && number > most ? `This cannot be above ${most}.` : null;
}

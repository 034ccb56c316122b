import { Button, CopyButton, Group, Stack, Text, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";

export const showLink = (title: string, about: string, path: string) =>
  showSecret(title, about, "Link", location.origin + path);

export function showSecret(title: string, about: string, noun: string, secret: string) {
  modals.open({
    title,
    size: "lg",
    children: (
      <Stack>
        <Text size="sm">{about}</Text>
        <TextInput aria-label={`${noun} to copy`} readOnly value={secret} onFocus={(event) => event.target.select()} />
        <Group justify="end">
          <CopyButton value={secret}>
            {({ copied, copy }) => <Button onClick={copy}>{copied ? "Copied" : `Copy ${noun.toLowerCase()}`}</Button>}
          </CopyButton>
          <Button variant="default" onClick={() => modals.closeAll()}>
            Done
          </Button>
        </Group>
      </Stack>
    ),
  });
}

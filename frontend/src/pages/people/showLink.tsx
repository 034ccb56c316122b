import { Button, CopyButton, Group, Stack, Text, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";

export function showLink(title: string, about: string, path: string) {
  const link = location.origin + path;
  modals.open({
    title,
    size: "lg",
    children: (
      <Stack>
        <Text size="sm">{about}</Text>
        <TextInput aria-label="Invitation link" readOnly value={link} onFocus={(event) => event.target.select()} />
        <Group justify="end">
          <CopyButton value={link}>
            {({ copied, copy }) => <Button onClick={copy}>{copied ? "Copied" : "Copy link"}</Button>}
          </CopyButton>
          <Button variant="default" onClick={() => modals.closeAll()}>
            Done
          </Button>
        </Group>
      </Stack>
    ),
  });
}

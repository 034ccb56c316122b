import { Group, Text } from "@mantine/core";

export function Logo() {
  return (
    <Group gap={10}>
      <img src="/favicon.svg" width={28} height={28} alt="" />
      <Text fw={700} size="lg">
        DocSEP
      </Text>
    </Group>
  );
}

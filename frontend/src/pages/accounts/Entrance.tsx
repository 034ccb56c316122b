import { Center, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

import { Logo } from "../../components/Logo";

export function Entrance({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  useDocumentTitle(`${title} · DocSEP`);
  return (
    <Center component="main" mih="90dvh" p="md">
      <Stack w={400} align="center" gap="lg">
        <Logo />
        <Paper p="xl" shadow="sm" w="100%">
          <Title order={1} size="h2">
            {title}
          </Title>
          <Text c="dimmed" size="sm" mb="md">
            {about}
          </Text>
          {children}
        </Paper>
      </Stack>
    </Center>
  );
}

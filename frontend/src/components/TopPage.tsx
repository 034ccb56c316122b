import { Container, Stack, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

/** A page that belongs to no project. */
export function TopPage({ title, size = "lg", children }: { title: string; size?: string; children: ReactNode }) {
  useDocumentTitle(`${title} · DocSEP`);
  return (
    <Container size={size} py="xl">
      <Stack>
        <Title>{title}</Title>
        {children}
      </Stack>
    </Container>
  );
}

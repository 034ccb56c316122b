import { Alert, Button, Center, Container, Loader, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import { type Icon, IconAlertTriangle } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

export function Spinner() {
  return (
    <Center py={80} role="status" aria-label="Loading">
      <Loader />
    </Center>
  );
}

export function Empty(props: { icon: Icon; title: string; children: ReactNode; action?: ReactNode }) {
  return (
    <Stack align="center" gap="xs" py={56} px="md">
      <ThemeIcon size={52} radius="xl" variant="light">
        <props.icon size={26} />
      </ThemeIcon>
      <Title order={3}>{props.title}</Title>
      <Text c="dimmed" size="sm" ta="center" maw={460} mb="xs">
        {props.children}
      </Text>
      {props.action}
    </Stack>
  );
}

export function ErrorMessage({ message, title }: { message?: string; title?: string }) {
  if (!message) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle />} title={title} style={{ whiteSpace: "pre-line" }}>
      {message}
    </Alert>
  );
}

/** A spinner, then the data or the error. Data that is already shown stays when a later refresh fails. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Pick<UseQueryResult<Data>, "data" | "error"> & { refetch: () => unknown };
  children: (data: Data) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Spinner />;
  return (
    <Container size="xs" py={56}>
      <Stack align="start">
        <ErrorMessage title="This could not be loaded" message={query.error.message} />
        <Button variant="default" onClick={() => query.refetch()}>
          Try again
        </Button>
      </Stack>
    </Container>
  );
}

import { Mark, Text } from "@mantine/core";

import type { Schemas } from "../api/types";

export function Quote({ excerpt }: { excerpt: Schemas["Excerpt"] }) {
  return (
    <Text ff="var(--reading-font)" size="sm" style={{ overflowWrap: "anywhere" }}>
      {excerpt.before}
      <Mark fw={650} px={2} bg="var(--chosen)" c="inherit">
        {excerpt.words}
      </Mark>
      {excerpt.after}
    </Text>
  );
}

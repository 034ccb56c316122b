import { Mark, Text } from "@mantine/core";

import type { Schemas } from "../api/types";

export function Quote({ excerpt }: { excerpt: Schemas["Excerpt"] }) {
  return (
    <Text ff="var(--reading-font)" size="sm" c="gray.7" style={{ overflowWrap: "anywhere" }}>
      {excerpt.before}
      <Mark fw={650} px={2}>
        {excerpt.words}
      </Mark>
      {excerpt.after}
    </Text>
  );
}

import { Typography } from "@mantine/core";
import { IconBook } from "@tabler/icons-react";
import Markdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

import { Empty } from "./States";

const COMPONENTS: Components = {
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  // Pages load nothing from other hosts.
  img: ({ alt }) => alt,
};

export function GuidelinesText({ markdown }: { markdown: string }) {
  if (!markdown.trim()) {
    return (
      <Empty icon={IconBook} title="No guidelines yet">
        An admin can write them on the project's Guidelines page.
      </Empty>
    );
  }
  return (
    <Typography fz="sm" className="guidelines">
      <Markdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {markdown}
      </Markdown>
    </Typography>
  );
}

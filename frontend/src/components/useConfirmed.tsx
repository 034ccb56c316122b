import { List } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";

import { queryClient } from "../api/cache";
import type { Schemas } from "../api/types";

interface Options<Input, Reply> {
  title: string;
  action: string;
  request: (accepted: string[] | null, input: Input) => Promise<Reply>;
  onDone?: (reply: Reply) => unknown;
  onError?: () => void;
  keepsCache?: boolean;
}

/** For a write that the server may first answer with its consequences: shows them, and sends it again if accepted. */
export function useConfirmed<Reply extends Schemas["Consequences"], Input = void>(options: Options<Input, Reply>) {
  const mutation = useMutation({
    mutationFn: ({ accepted, input }: { accepted: string[] | null; input: Input }) => options.request(accepted, input),
    meta: { keepsCache: true },
    onError: options.onError,
    async onSuccess(reply, { input }) {
      const accepted = reply.to_accept;
      if (!accepted) {
        if (!options.keepsCache) await queryClient.invalidateQueries();
        return options.onDone?.(reply);
      }
      modals.openConfirmModal({
        title: options.title,
        size: "lg",
        labels: { confirm: options.action, cancel: "Cancel" },
        onConfirm: () => mutation.mutate({ accepted, input }),
        children: (
          <List size="sm" spacing="xs" pr="md">
            {(accepted.length ? accepted : ["Nothing depends on it."]).map((line, index) => (
              <List.Item key={index}>{line}</List.Item>
            ))}
          </List>
        ),
      });
    },
  });
  return { isPending: mutation.isPending, start: (input: Input) => mutation.mutate({ accepted: null, input }) };
}

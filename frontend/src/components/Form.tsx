import { Button, Stack } from "@mantine/core";
import type { ReactNode } from "react";

import { ErrorMessage } from "./States";

/** Give a form's mutation this as its `meta`, so that an error shows in the form and not as a notification too. */
export const IN_FORM = { showsOwnError: true };

interface Props {
  mutation: { mutate: () => void; isPending: boolean; error: Error | null };
  submit: string;
  disabled?: boolean;
  children: ReactNode;
}

export function Form({ mutation, submit, disabled, children }: Props) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        mutation.mutate();
      }}
    >
      <Stack>
        {children}
        <ErrorMessage message={mutation.error?.message} />
        <Button type="submit" loading={mutation.isPending} disabled={disabled}>
          {submit}
        </Button>
      </Stack>
    </form>
  );
}

import { Button, Paper, PasswordInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";

import { api, send } from "../../api/client";
import { useSession } from "../../api/queries";
import { Form, IN_FORM } from "../../components/Form";
import { SectionHeading } from "../../components/Headings";
import { TopPage } from "../../components/TopPage";
import { useProvider, useSignOn } from "./SingleSignOn";
import { Tokens } from "./Tokens";

export function AccountPage() {
  const [account, provider, connect] = [useSession().data!, useProvider(), useSignOn("connect")];
  return (
    <TopPage title="Your account" size="md">
      <SectionHeading title="Password" about="Changing it signs you out in every other browser." />
      <Paper p="md" maw={420}>
        <PasswordForm hasOne={account.has_password} />
      </Paper>
      {provider && (
        <SectionHeading
          title="Single sign-on"
          about={
            account.has_provider
              ? `You can sign in with ${provider}.`
              : `Connect ${provider} to sign in without a password.`
          }
        >
          {!account.has_provider && (
            <Button variant="default" loading={connect.isPending} onClick={() => connect.mutate()}>
              Connect
            </Button>
          )}
        </SectionHeading>
      )}
      <Tokens />
    </TopPage>
  );
}

function PasswordForm({ hasOne }: { hasOne: boolean }) {
  const [current, setCurrent] = useInputState("");
  const [wanted, setWanted] = useInputState("");
  const change = useMutation({
    mutationFn: () => send(api.PUT("/api/password/", { body: { current, new: wanted } })),
    meta: IN_FORM,
    onSuccess() {
      setCurrent("");
      setWanted("");
      notifications.show({ color: "teal", message: "Your new password is set." });
    },
  });
  return (
    <Form mutation={change} submit={hasOne ? "Change password" : "Set password"}>
      {hasOne && (
        <PasswordInput
          label="Current password"
          autoComplete="current-password"
          required
          value={current}
          onChange={setCurrent}
        />
      )}
      <PasswordInput
        label="New password"
        description="At least 10 characters."
        autoComplete="new-password"
        required
        value={wanted}
        onChange={setWanted}
      />
    </Form>
  );
}

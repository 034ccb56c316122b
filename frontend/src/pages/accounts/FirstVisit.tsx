import { PasswordInput, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocation, useNavigate } from "react-router";

import { switchAccount } from "../../api/cache";
import { api, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Form, IN_FORM } from "../../components/Form";
import { Entrance } from "./Entrance";
import { SingleSignOn } from "./SingleSignOn";

interface Props {
  submit: string;
  request: (secrets: { token: string; password: string }) => Promise<Schemas["Account"]>;
  children?: ReactNode;
}

/** The token comes after the address's #, which browsers never send to a server or its logs. */
const useToken = () => decodeURIComponent(useLocation().hash.slice(1));

export function NewPasswordForm({ submit, request, children }: Props) {
  const navigate = useNavigate();
  const token = useToken();
  const [password, setPassword] = useInputState("");
  const enter = useMutation({
    mutationFn: () => request({ token, password }),
    meta: { ...IN_FORM, keepsCache: true },
    onSuccess(account) {
      switchAccount(account);
      void navigate("/", { replace: true });
    },
  });
  return (
    <Form mutation={enter} submit={submit}>
      {children}
      <PasswordInput
        label="Password"
        name="password"
        description="At least 10 characters."
        autoComplete="new-password"
        required
        value={password}
        onChange={setPassword}
      />
    </Form>
  );
}

export function SetupPage() {
  const [username, setUsername] = useInputState("");
  return (
    <Entrance title="Create the first admin" about="This account creates projects and invites everyone else.">
      <NewPasswordForm
        submit="Create admin"
        request={(secrets) => send(api.POST("/api/setup/", { body: { username, ...secrets } }))}
      >
        <TextInput label="Username" name="username" autoFocus required value={username} onChange={setUsername} />
      </NewPasswordForm>
    </Entrance>
  );
}

function ClaimAccount({ title, about, submit }: Record<"title" | "about" | "submit", string>) {
  return (
    <Entrance title={title} about={about}>
      <NewPasswordForm submit={submit} request={(body) => send(api.POST("/api/invitation/", { body }))} />
      <SingleSignOn purpose="invitation" token={useToken()} />
    </Entrance>
  );
}

export function InvitationPage() {
  return (
    <ClaimAccount
      title="Welcome"
      about="You have been invited to a project. Choose a password for your account."
      submit="Join"
    />
  );
}

export function ResetPage() {
  return <ClaimAccount title="Choose a new password" about="This link works once." submit="Set password" />;
}

import { PasswordInput, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";

import { switchAccount } from "../../api/cache";
import { api, send } from "../../api/client";
import { Form, IN_FORM } from "../../components/Form";
import { Entrance } from "./Entrance";
import { SingleSignOn } from "./SingleSignOn";

export function SignIn() {
  const [username, setUsername] = useInputState("");
  const [password, setPassword] = useInputState("");
  const signIn = useMutation({
    mutationFn: () => send(api.POST("/api/session/", { body: { username, password } })),
    meta: { ...IN_FORM, keepsCache: true },
    onSuccess: switchAccount,
  });
  return (
    <Entrance title="Sign in" about="Annotate event order, build datasets and train models.">
      <Form mutation={signIn} submit="Sign in">
        <TextInput
          label="Username"
          name="username"
          autoComplete="username"
          autoFocus
          required
          withAsterisk={false}
          value={username}
          onChange={setUsername}
        />
        <PasswordInput
          label="Password"
          name="password"
          autoComplete="current-password"
          required
          withAsterisk={false}
          value={password}
          onChange={setPassword}
        />
      </Form>
      <SingleSignOn purpose="sign-in" />
      <Text size="xs" c="dimmed" ta="center" mt="md">
        Forgot your password? The server's admin can give you a link to set a new one.
      </Text>
    </Entrance>
  );
}

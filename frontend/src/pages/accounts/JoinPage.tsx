import { Anchor, Text, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocation, useNavigate } from "react-router";

import { api, send } from "../../api/client";
import { useSession } from "../../api/queries";
import { Form, IN_FORM } from "../../components/Form";
import { ErrorMessage, Spinner } from "../../components/States";
import { Entrance } from "./Entrance";
import { NewPasswordForm } from "./FirstVisit";
import { SignIn } from "./SignIn";
import { SingleSignOn } from "./SingleSignOn";

export function JoinPage() {
  const navigate = useNavigate();
  const token = useLocation().hash.slice(1);
  const session = useSession();
  const [username, setUsername] = useInputState("");
  const [signsIn, signIn] = useDisclosure();
  const offer = useQuery({
    queryKey: ["offer", token],
    queryFn: () => send(api.POST("/api/join/offer/", { body: { token } })),
  });
  const join = useMutation({
    mutationFn: () => send(api.POST("/api/join/", { body: { token } })),
    meta: { ...IN_FORM, keepsCache: true },
    onSuccess: () => navigate("/", { replace: true }),
  });
  if (offer.error) {
    return (
      <Entrance title="This link does not work" about="">
        <ErrorMessage message={offer.error.message} />
      </Entrance>
    );
  }
  if (!offer.data || session.isPending) return <Spinner />;
  if (signsIn && !session.data) return <SignIn />;
  return (
    <Entrance title={`Join ${offer.data.project}`} about={`You have been invited as an ${offer.data.role}.`}>
      {session.data ? (
        <Form mutation={join} submit={`Join as ${session.data.username}`}>
          {null}
        </Form>
      ) : (
        <>
          <NewPasswordForm
            submit="Join"
            request={(secrets) => send(api.POST("/api/join/newcomer/", { body: { username, ...secrets } }))}
          >
            <TextInput
              label="Choose a username"
              name="username"
              autoFocus
              required
              value={username}
              onChange={setUsername}
            />
          </NewPasswordForm>
          <SingleSignOn purpose="join" token={token} />
          <Text size="sm" ta="center" mt="md">
            Have an account here?{" "}
            <Anchor component="button" inherit onClick={signIn.open}>
              Sign in
            </Anchor>
          </Text>
        </>
      )}
    </Entrance>
  );
}

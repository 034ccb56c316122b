import { Button, Divider, Stack } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useSearchParams } from "react-router";

import { api, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { ErrorMessage } from "../../components/States";
import { Entrance } from "./Entrance";

type Purpose = Schemas["SignOn"]["purpose"];

/** The provider's name, if the server has one. */
export const useProvider = () =>
  useQuery({ queryKey: ["sign-on"], queryFn: () => send(api.GET("/api/sign-on/")), staleTime: Infinity }).data
    ?.provider;

export const useSignOn = (purpose: Purpose, token = "") =>
  useMutation({
    mutationFn: () =>
      send(
        api.POST("/api/sign-on/", {
          body: { purpose, token, back_to: token ? "/" : location.pathname + location.search + location.hash },
        }),
      ),
    meta: { keepsCache: true },
    onSuccess: ({ address }) => location.assign(address),
  });

export function SingleSignOn({ purpose, token }: { purpose: Purpose; token?: string }) {
  const [provider, start] = [useProvider(), useSignOn(purpose, token)];
  if (!provider) return null;
  return (
    <Stack mt="md">
      <Divider label="or" />
      <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
        Continue with {provider}
      </Button>
    </Stack>
  );
}

const PROBLEMS = new Map([
  [
    "unknown",
    "No account here is connected to that identity. Open your invitation, or sign in with your password and connect it on your account's page.",
  ],
  ["link", "The link has been used, replaced or has expired. Ask your admin for a new one."],
  ["taken", "That identity is already connected to another account."],
  ["disabled", "Your account has been disabled. Ask your admin."],
]);

export function SignOnFailedPage() {
  const problem = PROBLEMS.get(useSearchParams()[0].get("problem") ?? "");
  return (
    <Entrance title="Single sign-on failed" about="">
      <Stack>
        <ErrorMessage message={problem ?? "The sign-in service did not confirm who you are. Try again."} />
        <Button component={Link} to="/">
          Back to DocSEP
        </Button>
      </Stack>
    </Entrance>
  );
}

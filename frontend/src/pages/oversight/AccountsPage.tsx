import { Badge, Button, Checkbox, Group } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, at, send } from "../../api/client";
import { whole } from "../../api/paging";
import { useSession } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { confirm } from "../../components/confirm";
import { Listing } from "../../components/Listing";
import { showLink } from "../../components/showSecret";
import { TopPage } from "../../components/TopPage";
import { listed, NONE, when } from "../../format";
import { ActionLog } from "./ActionLog";

type Account = Schemas["ListedAccount"];

const waysIn = ({ has_password, has_provider }: Account) =>
  listed([...(has_password ? ["Password"] : []), ...(has_provider ? ["Single sign-on"] : [])]) || NONE;

export function AccountsPage() {
  const own = useSession().data!.id;
  const query = useQuery({
    queryKey: ["accounts"],
    queryFn: () => whole((query) => api.GET("/api/accounts/", { params: { query } })),
  });
  const change = useMutation({
    mutationFn: ({ id, is_active, may_create_projects }: Account) =>
      send(api.PUT("/api/accounts/{id}/", { ...at(id), body: { is_active, may_create_projects } })),
  });
  const reset = useMutation({
    mutationFn: ({ id }: Account) => send(api.POST("/api/accounts/{id}/reset/", at(id))),
    onSuccess: ({ token }, { username }) =>
      showLink(
        `New password for ${username}`,
        "Send this link to them. It works once, and expires in seven days.",
        `/reset#${token}`,
      ),
  });
  const askToReset = (account: Account) =>
    confirm(
      `Reset the password of ${account.username}?`,
      "They are signed out at once, and their password, tokens and single sign-on stop working. You get a link to send them.",
      "Reset",
      () => reset.mutate(account),
    );
  const toggle = (account: Account, field: "is_active" | "may_create_projects", meaning: string) => (
    <Checkbox
      aria-label={`${account.username} ${meaning}`}
      checked={account[field]}
      disabled={account.id === own}
      onChange={() => change.mutate({ ...account, [field]: !account[field] })}
    />
  );
  return (
    <TopPage title="Accounts">
      <Listing
        query={query}
        empty="There are no accounts."
        head={["Username", "Signs in with", "Last signed in", "Enabled", "Creates projects", "Actions"]}
        row={(account) => [
          <Group gap="xs">
            <b>{account.username}</b>
            {account.manages_accounts && <Badge>Server admin</Badge>}
          </Group>,
          waysIn(account),
          account.last_login ? when(account.last_login) : "Never",
          toggle(account, "is_active", "is enabled"),
          toggle(account, "may_create_projects", "creates projects"),
          account.id !== own && (
            <Button size="xs" variant="default" disabled={!account.is_active} onClick={() => askToReset(account)}>
              Reset password
            </Button>
          ),
        ]}
      />
      {query.data && <ActionLog />}
    </TopPage>
  );
}

import { notifications } from "@mantine/notifications";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { ApiError } from "./client";
import type { Schemas } from "./types";

export const SESSION = ["session"];

/** Shows the sign-in form in place of the page, so that the address survives an expired login. */
export function noticeExpiredLogin(error: unknown) {
  if (error instanceof ApiError && error.status === 401) queryClient.setQueryData(SESSION, null);
}

export function switchAccount(account: Schemas["Account"] | null) {
  queryClient.setQueryData(SESSION, account);
  queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== SESSION[0] });
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
  queryCache: new QueryCache({ onError: noticeExpiredLogin }),
  mutationCache: new MutationCache({
    onError(error, _variables, _context, mutation) {
      noticeExpiredLogin(error);
      if (!mutation.meta?.showsOwnError) notifications.show({ color: "red", message: error.message, autoClose: 8000 });
    },
    // Pages are small, so after any write everything on screen is simply read again.
    onSuccess: (_data, _variables, _context, mutation) =>
      mutation.meta?.keepsCache ? undefined : queryClient.invalidateQueries(),
  }),
});

import createClient from "openapi-fetch";

import type { paths } from "./schema";

export class ApiError extends Error {
  /** 0 where the server could not be reached. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    // A GET needs no token, and must look like the request that preloaded it.
    if (request.method === "GET") return;
    request.headers.set("X-CSRFToken", /(?:^|; )docsep_csrf=(\w+)/.exec(document.cookie)?.[1] ?? "");
    return request;
  },
});

/** The reply's data, or an ApiError that carries the server's own message. */
export async function send<Data>(call: Promise<{ data?: Data; error?: unknown; response: Response }>): Promise<Data> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError(0, "The server cannot be reached. Check your connection and that DocSEP is running.");
  });
  if (response.ok) return data as Data;
  const detail = (error as { detail?: string } | undefined)?.detail;
  throw new ApiError(response.status, detail ?? `The server answered with error ${response.status}. Its log says why.`);
}

export const at = (id: number) => ({ params: { path: { id } } });

type Widened<T> = T extends (infer Item)[] ? Widened<Item>[] : T extends object ? { [K in keyof T]: Widened<T[K]> } : T;

/** openapi-fetch types a reply's tuples as plain arrays. This gives the reply its type in the schema again. */
export const withTuples = <T>(data: Widened<T>) => data as T;

import { send } from "./client";

type Paging = { page: number; page_size: number };
type Call<List> = Parameters<typeof send<List>>[0];

const LARGEST_PAGE = 1000;

/** A list with the results of all its pages. */
export async function whole<List extends { pages: number; results: unknown[] }>(read: (query: Paging) => Call<List>) {
  const readPage = (page: number) => send(read({ page, page_size: LARGEST_PAGE }));
  const list = await readPage(1);
  for (let page = 2; page <= list.pages; page++) list.results.push(...(await readPage(page)).results);
  return list;
}

export const pageAt = (id: number, query: Partial<Paging>) => ({ params: { path: { id }, query } });

import { expect, test } from "vitest";

import { following, REJECT, Review } from "./review";

const item = (id, issue, owners, ends = []) => ({
  id,
  issue,
  ends,
  versions: owners.map((name) => ({ id: `${id}-${name}`, annotators: [name], span: { id, fragments: [[0, 1]] } })),
});
const spans = [
  item("agreed", null, ["ana"]),
  item("extra", "missing", ["ana"]),
  item("edges", "boundary", ["ana", "ben"]),
];
const links = [item("link", "missing", ["ana"], ["agreed", "extra"])];
const review = (choices, votes = {}) => new Review({ spans, links, given_links: [], votes }, choices);

test("a link on a rejected span needs no decision", () => {
  expect(
    review({ extra: REJECT })
      .pending()
      .map(({ id }) => id),
  ).toEqual(["edges"]);
});

test("the next pending difference wraps round", () => {
  expect(review({ extra: "extra-ana" }).nextPending(links[0]).id).toBe("edges");
});

test("following one annotator leaves earlier decisions alone", () => {
  expect(review({ extra: "extra-ana" }).inBulk([...spans, ...links], following("ben"))).toEqual({
    edges: "edges-ben",
    link: REJECT,
  });
});

test("a decision overrules a majority, and even what all agree on", () => {
  const votes = { extra: REJECT };
  expect([review({}, votes), review({ extra: "extra-ana" }, votes)].map((state) => state.status(links[0]))).toEqual([
    "dropped",
    "pending",
  ]);
  expect([review({}), review({ agreed: REJECT })].map((state) => state.status(spans[0]))).toEqual([
    "accepted",
    "rejected",
  ]);
});

test("a written link joins the merge in its own direction", () => {
  const [link] = review({ link: { label: "During", backwards: true } })
    .mergedLinks()
    .keys();
  expect(link).toMatchObject({ source: "extra", label: "During", target: "agreed" });
});

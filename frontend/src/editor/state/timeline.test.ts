import fc from "fast-check";
import { expect, test } from "vitest";

import { Timeline } from "./timeline";

const HOLDS = {
  before: (a, b) => a[1] < b[0],
  after: (a, b) => b[1] < a[0],
  meets: (a, b) => a[1] === b[0],
  "met-by": (a, b) => b[1] === a[0],
  contains: (a, b) => a[0] <= b[0] && b[1] <= a[1],
  during: (a, b) => b[0] <= a[0] && a[1] <= b[1],
  equal: (a, b) => a[0] === b[0] && a[1] === b[1],
  same: (a, b) => a[0] === b[0] && a[1] === b[1],
  overlap: (a, b) => a[0] < b[1] && b[0] < a[1],
  starts: (a, b) => a[0] === b[0],
  ends: (a, b) => a[1] === b[1],
  causes: (a, b) => a[0] <= b[0],
  conditions: (a, b) => a[0] <= b[0],
  none: () => true,
};
const NOT_IMPLIED_BY_ORDER = ["same", "causes", "conditions", "none"];

// Every way to place four intervals on eight points. Those that leave a gap between points repeat another.
const POINTS = [...Array(8).keys()];
const INTERVALS = POINTS.flatMap((start) => POINTS.slice(start + 1).map((end) => [start, end]));
const WORLDS = [..."abcd"]
  .reduce((worlds) => worlds.flatMap((world) => INTERVALS.map((interval) => [...world, interval])), [[]])
  .filter((world) => new Set(world.flat()).size === Math.max(...world.flat()) + 1);

// A set of worlds is a number with one bit for each.
const known = {};
const worldsOf = ({ label, source, target }) =>
  (known[[label, source, target]] ??= BigInt(
    `0b${WORLDS.map((world) => Number(HOLDS[label](world[source], world[target]))).join("")}`,
  ));
const worldsOfAll = (links) => links.map(worldsOf).reduce((a, b) => a & b, (1n << BigInt(WORLDS.length)) - 1n);
const possible = (links) => worldsOfAll(links) !== 0n;
const entails = (links, link) => worldsOfAll(links) === worldsOfAll([...links, link]);
const subsets = (links) => links.reduce((sets, link) => [...sets, ...sets.map((set) => [...set, link])], [[]]);
const smallest = (links, isEnough) => Math.min(...subsets(links).map((set) => (isEnough(set) ? set.length : Infinity)));
const timeline = (links) => new Timeline(links, (label) => label);

const linkSets = fc
  .array(
    fc.tuple(fc.constantFrom(...Object.keys(HOLDS)), fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2, maxLength: 2 })),
    { minLength: 2, maxLength: 6 },
  )
  .map((drawn) => drawn.map(([label, [source, target]], id) => ({ id, label, source, target })));

test("contradictions are those of brute force, and the shortest is shown", () => {
  fc.assert(
    fc.property(linkSets, (links) => {
      const cycles = timeline(links).contradictions();
      expect(cycles.filter(possible)).toEqual([]);
      expect(Math.min(...cycles.map(({ length }) => length))).toBe(smallest(links, (set) => !possible(set)));
    }),
    { seed: 1, numRuns: 1000 },
  );
}, 60_000);

test("a new link is judged as by brute force, before and after it is drawn", () => {
  fc.assert(
    fc.property(linkSets, ([link, ...others]) => {
      fc.pre(possible(others));
      const verdict = timeline(others).judge(link);
      expect(timeline([...others, link]).judge(link)).toEqual(verdict);
      if (!possible([link, ...others])) {
        expect([verdict.kind, possible([link, ...verdict.chain])]).toEqual(["contradicts", false]);
        expect(verdict.chain.length).toBe(smallest(others, (set) => !possible([link, ...set])));
      } else if (!NOT_IMPLIED_BY_ORDER.includes(link.label)) {
        expect(verdict?.kind).toBe(entails(others, link) ? "implied" : undefined);
        if (verdict) expect(entails(verdict.chain, link)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
}, 60_000);

const parse = (links) =>
  links.split(", ").map((words, id) => {
    const [source, label, target] = words.split(" ");
    return { id, label, source, target };
  });

test.each([
  ["a causes c, a before b, b before c", undefined],
  ["a same c, a equal b, b equal c", undefined],
  ["a same c, a same b, c same b", "implied"],
  ["a equal b, b before c, c before b", undefined],
])("the first of %s is judged %s", (links, kind) => {
  expect(timeline(parse(links)).judge(parse(links)[0])?.kind).toBe(kind);
});

test("a very long chain does not exhaust the stack", () => {
  const ring = Array.from({ length: 20_000 }, (_, id) => ({ id, label: "before", source: id, target: id + 1 }));
  const closing = { id: "last", label: "before", source: 20_000, target: 0 };
  expect(timeline(ring).judge(closing).chain.length).toBe(20_000);
}, 60_000);

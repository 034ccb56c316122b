/** For tests: a stand-in for the browser's storage. */

import type { KeyValueStore } from "./outbox";

export function memoryStore(room = Infinity): KeyValueStore {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()].reverse()[index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      if (value.length > room) throw new Error("full");
      items.set(key, value);
    },
    removeItem: (key) => void items.delete(key),
  };
}

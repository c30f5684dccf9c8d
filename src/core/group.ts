/** Puts each item in the group of each of its keys. */
export function groupByEach<Item, Key>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<Key>,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  key: (item: Item) => Key,
): Map<Key, Item[]> {
  return groupByEach(items, (item) => [key(item)]);
}

/** `flatMap` for work that waits. All of it starts at once, and the order is kept. */
export async function flatMapAsync<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Promise<Result[]>,
): Promise<Result[]> {
  return (await Promise.all(items.map(map))).flat();
}

/** What is left of `all` once each of `some` has taken away one equal item. */
export function without(all: readonly string[], some: readonly string[]): string[] {
  const matches = groupBy(some, String);
  return all.filter((item) => matches.get(item)?.pop() === undefined);
}

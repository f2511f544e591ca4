export interface Extreme {
  name: "Highest" | "Lowest";
  /** An SVG path within 6 of the origin. */
  glyph: string;
  sign: 1 | -1;
}

export const extremes: Extreme[] = [
  { name: "Highest", glyph: "M0-5L5.5 4h-11Z", sign: 1 },
  { name: "Lowest", glyph: "M0 5L5.5-4h-11Z", sign: -1 },
];

/** The first item whose value goes farthest that way, and how many go as far. NaN is no value. */
export function farthest<Item>(
  items: Iterable<Item>,
  valueOf: (item: Item) => number,
  { sign }: Extreme,
): { item: Item; count: number } | undefined {
  let found: { item: Item; count: number } | undefined;
  let record = -Infinity;
  for (const item of items) {
    const value = sign * valueOf(item);
    if (value > record) [record, found] = [value, { item, count: 1 }];
    else if (found && value === record) found.count++;
  }
  return found;
}

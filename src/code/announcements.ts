const VERB = '(?:add|creat|introduc|defin)(?:e?[sd]?|ing)|new';
const FILLER =
  'an?|the|new|npm|pnpm|yarn|bun|make|run|package|script|target|table|column|called|named';
const ANNOUNCEMENT = new RegExp(
  `\\b(?:${VERB}):?(?:[ *\`"']{1,5}(?:${FILLER})\\b:?){0,6}[ *\`"']{1,5}(\\w(?:[\\w:.-]{0,80}\\w)?)`,
  'gi',
);

/** The names in "add a `seed` script" and "create the table `carts`". */
export function announcedNames(text: string): string[] {
  return [...text.matchAll(ANNOUNCEMENT)].flatMap(([, name]) => name ?? []);
}

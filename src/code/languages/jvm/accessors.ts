/** `total` for `getTotal`. Any other name is its own. */
export function propertyOf(name: string): string {
  return name.replace(/^(?:get|set|is|with)([A-Z])/, (_, first: string) => first.toLowerCase());
}

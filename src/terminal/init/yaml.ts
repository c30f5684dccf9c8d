import { stringify } from 'yaml';

/** A list on one line, as in `[npm, ci]`, quoted where YAML needs it. */
export function inlineList(items: string[]): string {
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const;
  return stringify(items, options).trim();
}

export function wordsOf(text: string): string[] {
  return text.match(/[\w$]+/g) ?? [];
}

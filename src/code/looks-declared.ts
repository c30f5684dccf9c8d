import { escapePattern } from '../core/pattern.js';

/** Whether some line reads like a declaration of the name, in any language and without a parser. */
export function looksDeclared(text: string, name: string): boolean {
  const word = `${escapePattern(name)}(?![\\w$])`;
  const patterns = [
    `\\b(def|defp|fn|fun|func|function|class|struct|enum|interface|type|trait|record|mod|const|let|var|val) ${word}`,
    `^[ \\t]*(\\S+ +){0,6}(?<!\\b(if|while|for|match|switch|new|await|return) )${word}(<.*>)?\\([^=]*\\)\\s*(:[^=]*)?\\{[ \\t]*$`,
    `\\b(this|self)\\.${word}\\s*(:[^=]*)?=(?!=)`,
  ];
  const pattern = new RegExp(patterns.join('|'));
  return text.split('\n').some((line) => line.length < 400 && pattern.test(line));
}

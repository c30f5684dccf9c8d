const PIECE = /(?<comment>(?<!\S)#.*)|(?<mark>[;&|()]+)|(?:"[^"]*"|'[^']*'|[^\s;&|()])+/g;
/** A prompt, a variable for the command, or a program that only starts the next. */
const PREFIX = /^([$%>❯-]|\w+=.*|sudo|time|env|corepack|then|do|if|!)$/;
/** Nobody types a longer line, and reading its arguments would take quadratic time. */
const MAX_LINE_LENGTH = 2000;
const REDIRECTION = /^\d?[<>]/;

function withoutShellWords(words: string[]): string[] {
  const start = words.findIndex((word) => !PREFIX.test(word));
  const command = start === -1 ? [] : words.slice(start);
  const end = command.findIndex((word) => REDIRECTION.test(word));
  return end === -1 ? command : command.slice(0, end);
}

/** The simple commands of a line of shell, each as its words without their quotes. */
export function commandsIn(line: string): string[][] {
  if (line.length > MAX_LINE_LENGTH) return [];
  const commands: string[][] = [[]];
  for (const { 0: piece, groups } of line.matchAll(PIECE)) {
    if (groups?.mark) commands.push([]);
    else if (!groups?.comment) commands.at(-1)?.push(piece.replace(/["']/g, ''));
  }
  return commands.map(withoutShellWords).filter((words) => words.length > 0);
}

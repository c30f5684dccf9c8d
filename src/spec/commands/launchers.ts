/** Programs that start another from the project's dependencies, with their own flags. */
const LAUNCHER =
  /^(?:(npx|bunx)(?: -y| --yes)?|(pnpm|npm|yarn|bundle)(?: (?:--filter|-F|--dir|-C) \S+)? exec(?: --)?|(uv|poetry|pipenv|pdm) run|(python3?) -m) (?!-)/;

/** The command that a launcher such as `npx` or `uv run` starts, with the launcher's name. */
export function programOf(command: string[]): { launcher: string | null; words: string[] } {
  const match = LAUNCHER.exec(command.join(' '));
  if (!match) return { launcher: null, words: command };
  const { words } = programOf(command.slice(match[0].split(' ').length - 1));
  return { launcher: match.slice(1).join(''), words };
}

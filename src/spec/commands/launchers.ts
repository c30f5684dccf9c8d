/** Programs that start another from the project's dependencies, with their own flags. */
const LAUNCHER =
  /^(?:(npx|bunx)(?: -y| --yes)?|(pnpm|npm|yarn|bundle|composer)(?: (?:--filter|-F|--dir|-C) \S+)? exec(?: --)?|(uv|poetry|pipenv|pdm) run|(python3?) -m) (?!-)/;
/** The project's own copy of a program. */
const OWN_COPY = /^(?:\.[/\\])?(?:(mvn|gradle)w(?:\.bat|\.cmd)?|vendor\/bin\/(\w+))$/;

/** The command that a launcher such as `npx` or `uv run` starts, with the launcher's name. */
export function programOf(command: string[]): { launcher: string | null; words: string[] } {
  const match = LAUNCHER.exec(command.join(' '));
  if (!match) {
    const [program = '', ...args] = command;
    return { launcher: null, words: [program.replace(OWN_COPY, '$1$2'), ...args] };
  }
  const { words } = programOf(command.slice(match[0].split(' ').length - 1));
  return { launcher: match.slice(1).join(''), words };
}

import { type FileName, MAX_NAME_LENGTH, parseFileName } from './file-name.js';

/** The paths in a command or a log line. A name without a folder could be anything there. */
export function pathsInCommand(command: string): FileName[] {
  return command
    .split(/[\s"'`=;|&]+/)
    .filter((word) => word.length <= MAX_NAME_LENGTH && /[/\\]/.test(word))
    .map((word) => word.replace(/^[(<>]+(?![\w-]+[)>])|[),.:]+$/g, ''))
    .flatMap((word) => parseFileName(word, 'command') ?? []);
}

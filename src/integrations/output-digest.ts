import { stripVTControlCharacters } from 'node:util';

const MAX_LINE_LENGTH = 500;
/** A longer line is taken in pieces, so that memory stays bounded without line breaks. */
const MAX_PENDING_LENGTH = 65_536;
/** This many of the first error lines are kept, and as many of the last. */
const ERROR_LINES = 15;
const TAIL_LINES = 20;

const ERROR =
  /(?<![\w/.-])(?:errors?|err!|fail(?:ed|ure|s)?|fatal|panic(?:ked)?|traceback|cannot|undefined|not found)(?![\w/-]|\.\w)|(?:Error|Exception)(?::|$)|^\S{1,300}:\d+:\d+: /i;
/** A quick first test: it matches all that `ERROR` does. */
const MAYBE_ERROR = /err|fail|fatal|panic|traceback|cannot|undefined|not found|exception|\d: /i;
const NO_ERROR = /\b(?:0|no) (?:errors?|fail(?:ed|ures?))\b/i;

/** A pattern spans lines only if it names a line break, or `\d\s+errors` would match across two. */
const LINE_BREAK = /(?<!\\|\[\^[^\]]*)\\n|\[\\s\\S\]/;

interface Line {
  number: number;
  text: string;
}

/** Keeps what matters of a command's output, however long: the error lines and the tail. */
export class OutputDigest {
  matchedLine: string | null = null;
  private count = 0;
  private readonly spanning: RegExp[];
  private readonly errors: Line[] = [];
  private readonly matches: Line[] = [];
  private readonly tail: Line[] = [];

  /** `root` is cut from paths, so that the output is the same in any clone. */
  constructor(
    private readonly root: string,
    private readonly watchFor: readonly RegExp[],
  ) {
    this.spanning = watchFor.filter(({ source }) => LINE_BREAK.test(source));
  }

  /** Each stream needs its own buffer, or their unfinished lines would mix. */
  stream(): { write: (chunk: string) => void; end: () => void } {
    let pending = '';
    const end = (): void => {
      this.add(pending);
      pending = '';
    };
    const write = (chunk: string): void => {
      const text = pending + chunk;
      const lines = text.includes('\r') ? text.split(/[\r\n]+/) : text.split('\n');
      pending = lines.pop() ?? '';
      // Reading every line of a long output would slow the build until it timed out.
      const isPlain = this.watchFor.length === 0 && !MAYBE_ERROR.test(text);
      const skipped = isPlain ? Math.max(0, lines.length - 2 * TAIL_LINES) : 0;
      this.count += skipped;
      for (const line of lines.slice(skipped)) this.add(line);
      if (pending.length <= MAX_PENDING_LENGTH) return;
      // The last word waits for the next piece, which would otherwise start with half a secret.
      const lastWord = /\s\S*$/.exec(pending.slice(-MAX_LINE_LENGTH))?.[0] ?? '';
      this.add(pending.slice(0, pending.length - lastWord.length));
      pending = lastWord;
    };
    return { write, end };
  }

  errorLines(): string[] {
    return [...this.matches, ...this.errors].map(({ text }) => this.tidy(text));
  }

  excerpt(): string {
    const kept = [...new Set([...this.matches, ...this.errors, ...this.tail])];
    kept.sort((one, other) => one.number - other.number);
    return kept
      .flatMap(({ number, text }, index) => {
        const skipped = number - (kept[index - 1]?.number ?? 0) - 1;
        return [...(skipped > 0 ? [`[${skipped} lines left out]`] : []), this.tidy(text)];
      })
      .join('\n');
  }

  private add(raw: string): void {
    const text = raw.includes('\u001B') ? stripVTControlCharacters(raw) : raw;
    if (text.trim() === '') return;
    const line = { number: ++this.count, text };
    if (this.matchedLine === null && this.watchFor.some((pattern) => pattern.test(text))) {
      this.matchedLine = this.tidy(text);
      this.matches.push(line);
    } else if (ERROR.test(text) && !NO_ERROR.test(text)) {
      if (this.errors.push(line) > 2 * ERROR_LINES) this.errors.splice(ERROR_LINES, 1);
    }
    if (this.tail.push(line) > TAIL_LINES) this.tail.shift();
    if (this.matchedLine === null && this.spanning.length > 0) this.watchTail();
  }

  private watchTail(): void {
    const text = this.tail.map((line) => line.text).join('\n');
    const match = this.spanning.map((pattern) => pattern.exec(text)).find(Boolean);
    if (!match) return;
    this.matchedLine = this.tidy(match[0]);
    this.matches.push(...this.tail.slice(-text.slice(match.index).split('\n').length));
  }

  private tidy(text: string): string {
    const line = text.replaceAll(`${this.root}/`, '').replaceAll(this.root, '.').trimEnd();
    if (line.length <= MAX_LINE_LENGTH) return line;
    // Cut between words: half a secret would no longer be recognised as one.
    return `${line.slice(0, Math.max(0, line.lastIndexOf(' ', MAX_LINE_LENGTH)))} […]`;
  }
}

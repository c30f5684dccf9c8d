import { stripVTControlCharacters } from 'node:util';

/** Controls other than tab and line feed, and the marks that reorder text. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu;
const WORD_JOINER = '\u2060';

/** Text that cannot move a terminal's cursor or issue a workflow command in a job's log. */
export function terminalText(text: string): string {
  return stripVTControlCharacters(text)
    .replace(CONTROLS, '')
    .replace(/^([^\S\n]*):(?=:)/gm, `$1:${WORD_JOINER}`)
    .replaceAll('##[', `##${WORD_JOINER}[`);
}

export function oneLine(text: string): string {
  return terminalText(text).replace(/\s+/g, ' ').trim();
}

/** Breaks `<!--`, so that quoted text cannot pass for one of the bot's markers in the raw body. */
function withoutHtmlComments(text: string): string {
  return text.replaceAll('<!--', `<${WORD_JOINER}!--`);
}

export function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((max, run) => Math.max(max, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

/** Markdown that shows exactly this text: no markup, link, image, HTML or mention. */
export function markdownText(text: string): string {
  return terminalText(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]~|$]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/[@#](?=\w)|:(?=\/\/)|(?<=www)\./gi, `$&${WORD_JOINER}`)
    .replace(/^( ?\d*)([-+#=.)])(?=[-#=]| |$)/, '$1\\$2');
}

export function markdownCode(text: string): string {
  const code = withoutHtmlComments(oneLine(text));
  const fence = fenceFor(code, 1);
  return code === '' || code.includes('`') ? `${fence} ${code} ${fence}` : `\`${code}\``;
}

/** For a concern's title, message or remedy, in which backticks mark code. */
export function markdownSentence(text: string): string {
  return text
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? markdownCode(part) : markdownText(part)))
    .join('');
}

export function markdownBlock(text: string, language = ''): string {
  const code = withoutHtmlComments(terminalText(text)).trimEnd();
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

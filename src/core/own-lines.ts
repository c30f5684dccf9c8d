import MarkdownIt, { type Token } from 'markdown-it';

/** Text stays as it was typed: emphasis would eat `__init__.py`, and escapes a Windows path. */
const UNWANTED = 'autolink emphasis entity escape html_inline image lheading link strikethrough';
const withHtml = new MarkdownIt({ html: true }).disable(UNWANTED.split(' '));
const withoutHtml = new MarkdownIt().disable(UNWANTED.split(' '));

const RAW_BLOCK = /^\s*<(?:!--|pre|script|style|textarea)/i;
const TAG = /<(\/?)([a-z]+)(?:\s[^<>]*)?>/gi;
const QUOTING_TAGS = 'blockquote code kbd pre q samp script style textarea tt'.split(' ');

/** Stands for `<` in a code span, where it opens no tag. The parser lets no NUL through. */
const MASK = '\0';

function inlineText({ type, markup, content }: Token): string {
  if (type.endsWith('break')) return '\n';
  return type === 'code_inline' ? markup + content.replaceAll('<', MASK) + markup : content;
}

/** The text without code blocks. `> ` marks what is no plain paragraph, and `- ` a list's item. */
function flattened(source: string, parser = withHtml): string {
  const blocks: string[] = [];
  const open: string[] = [];
  for (const { type, tag, nesting, content, children } of parser.parse(source, {})) {
    if (nesting === 1) open.push(tag);
    if (nesting === -1) open.pop();
    if (type !== 'inline' && type !== 'html_block') continue;
    // A fence or a quote directly under a tag is meant as one, though GitHub shows it as text.
    const isMixed = type === 'html_block' && !RAW_BLOCK.test(content);
    const text = isMixed
      ? flattened(content, withoutHtml)
      : (children?.map(inlineText).join('') ?? content);
    const isPlain = open.every((name) => ['p', 'li', 'ul', 'ol'].includes(name));
    blocks.push(isPlain ? (open.includes('li') ? '- ' : '') + text : text.replace(/^/gm, '> '));
  }
  return blocks.join('\n');
}

/** A comment that is never closed hides the rest only if it starts a line. */
function withoutComments(text: string): string {
  const end = text.includes('-->') ? text.lastIndexOf('-->') + '-->'.length : 0;
  const closed = text.slice(0, end).replace(/<!(?=--)[^]*?-->/g, '');
  return closed + text.slice(end).replace(/^(?:- | *)<!--[^]*/m, '');
}

/**
 * The lines of a comment or description that are its author's own words: outside quotes, code,
 * HTML comments and `otherTags`. The first line of a list's item starts with `- `.
 */
export function ownLines(source: string, otherTags: readonly string[] = []): string[] {
  const text = withoutComments(flattened(source.replace(/^\uFEFF/, '')));
  const depths = new Map([...QUOTING_TAGS, ...otherTags].map((name) => [name, 0]));
  const lines: string[] = [];
  for (const line of text.replace(TAG, (tag) => tag.replaceAll('\n', ' ')).split('\n')) {
    const isQuoted = line.startsWith('> ') || [...depths.values()].some((depth) => depth > 0);
    if (!isQuoted) lines.push(line.replaceAll(MASK, '<').trim());
    for (const [, slash, tag = ''] of line.matchAll(TAG)) {
      const name = tag.toLowerCase();
      const depth = depths.get(name);
      if (depth !== undefined) depths.set(name, Math.max(0, depth + (slash ? -1 : 1)));
    }
  }
  return lines;
}

import type { Token } from 'markdown-it';
import type { Task } from '../spec.js';
import { fencesOf } from './fences.js';
import { parseRegion } from './parser.js';
import { QUOTING_TAGS, type Region, regionsOf } from './regions.js';

/** The box, and Kiro's star for an optional task. */
const CHECKBOX = /^\[([ xX✓✔~-]?)\](?!\()\*?(?:[\s\uFFFD]+|$)/;
const HTML_HEADING = /^<h([1-6])[^<>]*>(.*)<\/h\1>$/i;

/** What a block stands under. */
export interface Placement {
  tag: string | null;
  heading: Heading | null;
  /** The text that introduces it: its parent item, or the paragraph before its list or fence. */
  lead: Text | null;
  task: Task | null;
  quoted: boolean;
}

export interface Text extends Placement {
  kind: 'text';
  line: number;
  text: string;
  /** It opens an item of a list. */
  isItem: boolean;
}

export interface Heading {
  kind: 'heading';
  line: number;
  text: string;
  level: number;
  /** The document's first heading, if it is of the top level. */
  isTitle: boolean;
  parent: Heading | null;
}

export interface TableRow extends Placement {
  kind: 'row';
  line: number;
  cells: string[];
  /** The cells of the table's first row. */
  columns: string[];
}

export interface Fence extends Placement {
  kind: 'fence';
  /** Of its first line of code. */
  line: number;
  text: string;
  language: string;
  title: string;
  /** It is set off by its indent alone. */
  isIndented: boolean;
}

export type Block = Text | Heading | TableRow | Fence;

/** An open list item or quote, or the region itself. */
interface Container {
  lead: Text | null;
  task: Task | null;
  quoted: boolean;
  /** The latest paragraph directly in it. */
  last: Text | null;
  awaitsBox: boolean;
}

/** The document's blocks in order, each with what it stands under. */
export function blocksOf(
  lines: readonly string[],
  firstLine: number,
): { blocks: Block[]; tasks: Task[] } {
  const outline = new Outline();
  const fences = fencesOf(lines, firstLine);
  for (const region of regionsOf(lines, firstLine, fences)) {
    if (region.text.trim() !== '') outline.add(region, parseRegion(region, fences));
  }
  return outline;
}

class Outline {
  readonly blocks: Block[] = [];
  readonly tasks: Task[] = [];
  private heading: Heading | null = null;
  private tag: string | null = null;
  private outer: Container[] = [];
  private container = emptyContainer();
  private columns: string[] | null = null;
  private row: TableRow | null = null;

  add(region: Region, tokens: readonly Token[]): void {
    const isQuoting = QUOTING_TAGS.includes(region.tag) || QUOTING_TAGS.includes(this.tag);
    if (region.tag !== this.tag && !isQuoting) this.heading = null;
    this.tag = region.tag;
    this.outer = [];
    this.container = emptyContainer();
    tokens.forEach((token, index) => {
      this.take(token, region.line + (token.map?.[0] ?? 0), tokens[index + 1]?.content ?? '');
    });
  }

  private take(token: Token, line: number, inline: string): void {
    switch (token.type) {
      case 'list_item_open':
      case 'blockquote_open':
        this.enter(token.type === 'blockquote_open');
        break;
      case 'list_item_close':
      case 'blockquote_close':
        this.container = this.outer.pop() ?? this.container;
        break;
      case 'heading_open':
        this.addHeading(inline, line, Number(token.tag.slice(1)));
        break;
      case 'paragraph_open': {
        const [, level, title] = HTML_HEADING.exec(inline) ?? [];
        if (title === undefined) this.addText(inline, line);
        else this.addHeading(title, line, Number(level));
        break;
      }
      case 'fence':
        this.addFence(token, Number(token.attrGet('textLine')));
        break;
      case 'code_block':
        this.addIndented(token, line);
        break;
      case 'table_open':
        this.columns = null;
        break;
      case 'tr_open':
        this.addRow(line);
        break;
      case 'th_open':
      case 'td_open':
        this.row?.cells.push(inline);
        break;
    }
  }

  private placement(): Placement {
    const { lead, last, task, quoted } = this.container;
    return { tag: this.tag, heading: this.heading, lead: last ?? lead, task, quoted };
  }

  private enter(isQuote: boolean): void {
    const { lead, task, quoted } = this.placement();
    this.outer.push(this.container);
    this.container = { lead, task, quoted: quoted || isQuote, last: null, awaitsBox: !isQuote };
  }

  private addHeading(text: string, line: number, level: number): void {
    let parent = this.heading;
    while (parent && parent.level >= level) parent = parent.parent;
    const isTitle = level === 1 && !this.blocks.some(({ kind }) => kind === 'heading');
    this.heading = { kind: 'heading', line, text, level, isTitle, parent };
    this.container.last = null;
    this.blocks.push(this.heading);
  }

  private addText(content: string, line: number): void {
    const { container } = this;
    const box = container.awaitsBox ? CHECKBOX.exec(content) : null;
    const text = content.slice(box?.[0].length ?? 0);
    if (box) {
      const ticked = /[xX✓✔]/.test(box[0]);
      const headingLine = this.heading?.line ?? 0;
      const started = /[~-]/.test(box[0]);
      container.task = { line, text: text.split('\n', 1)[0] ?? '', ticked, started, headingLine };
      this.tasks.push(container.task);
    }
    const isItem = container.awaitsBox;
    container.awaitsBox = false;
    container.last = {
      kind: 'text',
      line,
      text,
      isItem,
      ...this.placement(),
      lead: container.lead,
    };
    this.blocks.push(container.last);
  }

  private addFence(token: Token, line: number): void {
    const { type, content: text, info: language } = token;
    const title = String(token.attrGet('title') ?? '');
    const isIndented = type === 'code_block';
    this.blocks.push({
      kind: 'fence',
      line,
      text,
      language,
      title,
      isIndented,
      ...this.placement(),
    });
  }

  /** Within a plan's tag, indents are too loose to tell code from prose. */
  private addIndented(token: Token, line: number): void {
    if (this.tag === null) this.addFence(token, line);
    else
      this.blocks.push({
        ...this.placement(),
        quoted: true,
        isItem: false,
        kind: 'text',
        line,
        text: token.content,
      });
  }

  private addRow(line: number): void {
    const cells: string[] = [];
    this.columns ??= cells;
    this.row = { kind: 'row', line, cells, columns: this.columns, ...this.placement() };
    this.blocks.push(this.row);
  }
}

function emptyContainer(): Container {
  return { lead: null, task: null, quoted: false, last: null, awaitsBox: false };
}

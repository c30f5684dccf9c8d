import { relative, resolve } from 'node:path';
import { styleText } from 'node:util';
import type { Report } from '../report/schema.js';
import { renderMarkdown } from '../report/markdown.js';
import { renderSarif } from '../report/sarif.js';
import { renderText, type TextStyle } from '../report/text.js';
import { RULES } from '../rules/index.js';
import { VERSION } from './version.js';

export const FORMATS = ['text', 'json', 'markdown', 'sarif'] as const;
export type OutputFormat = (typeof FORMATS)[number];

export function terminalStyle(root: string): TextStyle {
  const { NO_COLOR, TERM } = process.env;
  const isColoured = process.stdout.isTTY && !NO_COLOR && TERM !== 'dumb';
  return {
    paint: (format, text) => (isColoured ? styleText(format, text) : text),
    // Terminals and editors open a path from the present folder.
    locate: (path) => relative('.', resolve(root, path)),
  };
}

export function formatReport(report: Report, format: OutputFormat, root: string): string {
  switch (format) {
    case 'text':
      return renderText(report, terminalStyle(root));
    case 'json':
      return JSON.stringify(report, null, 2);
    case 'markdown':
      return renderMarkdown(report);
    case 'sarif':
      return renderSarif(report, { rules: RULES, version: VERSION });
  }
}

import { closest } from 'fastest-levenshtein';
import { ConfigError } from '../core/errors.js';
import { terminalText } from '../core/escape.js';
import { inspect } from '../engine/session.js';
import { renderReading } from '../report/reading.js';
import { renderRule, renderRuleList } from '../report/rule-docs.js';
import { RULES } from '../rules/index.js';
import { prepareRequest, type RequestOptions, withoutCommands } from './request.js';
import { findWorkspace } from './workspace.js';

export async function explain(typed: string | undefined, options: RequestOptions): Promise<string> {
  if (typed === undefined) return explainRule();
  const [, spec, line] = /^(.+):(\d+)$/.exec(typed) ?? [];
  if (spec !== undefined) return explainLine(spec, Number(line), options);
  if (/[./]/.test(typed)) throw new ConfigError(`Give a line too, as in ${typed}:12.`);
  return explainRule(typed);
}

async function explainLine(path: string, line: number, options: RequestOptions): Promise<string> {
  const request = await prepareRequest(await findWorkspace(), { ...options, spec: [path] });
  const inspection = await inspect(withoutCommands(request));
  const { change, redact } = inspection;
  const [spec] = change.specs;
  if (!spec) {
    const reason =
      change.unreadable[0]?.reason ?? 'its type of document is disabled in the settings';
    throw new ConfigError(`${path} is not read: ${reason}.`);
  }
  const last = spec.document.lines.findLastIndex(Boolean) + 1;
  if (line < 1 || line > last) throw new ConfigError(`${path} has lines 1 to ${last}.`);
  return terminalText(redact(renderReading(spec, line, inspection)));
}

/** Without a name, lists them all. */
export function explainRule(typed?: string): string {
  if (typed === undefined) return renderRuleList(RULES);
  const name = typed.toUpperCase().replaceAll('-', '_');
  const rule = RULES.find((known) => known.name === name);
  if (rule) return renderRule(rule);
  const names = RULES.map((known) => known.name);
  throw new ConfigError(
    `There is no rule ${typed}; did you mean ${closest(name, names)}? \`pre-gauntlet explain\` lists them all.`,
  );
}

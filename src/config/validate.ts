import type * as z from 'zod/mini';
import { toDotPath } from 'zod/v4/core';
import { ConfigError } from '../core/errors.js';
import { shortened } from '../core/wording.js';

const KINDS: Partial<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  object: 'a mapping of keys to values',
  string: 'text',
};

function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_type') return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  return undefined;
}

function describe(issue: z.core.$ZodIssue): string {
  const key = toDotPath(issue.path);
  if (issue.code === 'unrecognized_keys') return `${key && `in \`${key}\`, `}${issue.message}`;
  const given = issue.code === 'custom' ? '' : describeValue(issue.input);
  return `${key ? `\`${key}\`` : 'the file'} ${issue.message}${given}`;
}

function hintFor(text: string): string {
  if (/[“”‘’\uFFFD]/.test(text)) return ' (use straight quotes, not curly quotes)';
  return /^(\d+|true|false)$/.test(text) ? ' (remove the quotes)' : '';
}

function describeValue(value: unknown): string {
  if (typeof value === 'number') return `, not ${value}`;
  if (typeof value !== 'string') return '';
  return `, not "${shortened(value, 60)}"${hintFor(value)}`;
}

/** Throws one error that names the file and every wrong key. */
export function validate<Output>(
  path: string,
  schema: z.ZodMiniType<Output>,
  data: unknown,
): Output {
  const result = schema.safeParse(data, { error: inPlainWords, reportInput: true });
  if (result.success) return result.data;
  const problems = new Set(result.error.issues.map((issue) => `${path}: ${describe(issue)}`));
  throw new ConfigError([...problems].join('\n'));
}

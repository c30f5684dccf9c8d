import { parse as parseJson, type ParseError } from 'jsonc-parser/lib/esm/main.js';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod/mini';
import { escapePattern } from '../core/pattern.js';
import type { CodeFiles } from './files.js';
import { unreadManifest } from './skip.js';

function read<Value>(
  text: string | undefined,
  parse: (text: string) => unknown,
  schema: z.ZodMiniType<Value>,
): Value | null {
  if (text === undefined) return null;
  try {
    return schema.parse(parse(text));
  } catch {
    return null;
  }
}

/** Allows comments and trailing commas. Null if the file is missing or not valid. */
export function readJson<Value>(
  text: string | undefined,
  schema: z.ZodMiniType<Value>,
): Value | null {
  const errors: ParseError[] = [];
  const value = read(text, (it) => parseJson(it, errors, { allowTrailingComma: true }), schema);
  return errors.length > 0 ? null : value;
}

/** Null if the file is missing or not valid. */
export function readToml<Value>(
  text: string | undefined,
  schema: z.ZodMiniType<Value>,
): Value | null {
  return read(text, (it) => parseToml(it), schema);
}

/** Null if the file is missing or not valid. */
export function readYaml<Value>(
  text: string | undefined,
  schema: z.ZodMiniType<Value>,
): Value | null {
  return read(text, (it) => parseYaml(it, { logLevel: 'error' }), schema);
}

/** Whether one of these manifests, which do not parse, may be that of the package. If so, it is skipped. */
export async function skipsNaming(
  name: string,
  broken: readonly string[],
  files: CodeFiles,
): Promise<boolean> {
  const naming = new RegExp(
    `\\bname"?\\s*[:=]\\s*"${escapePattern(name).replaceAll('_', '[-_]')}"`,
  );
  const texts = await Promise.all(broken.map((path) => files.text(path)));
  const path = broken.find((_, index) => naming.test(texts[index] ?? ''));
  if (path !== undefined) files.skip(...unreadManifest(path));
  return path !== undefined;
}

export const table = z._default(z.record(z.string(), z.unknown()), {});

/** A version that points at a package of the same repository. */
const LOCAL = /^"(workspace:|file:|link:|\*")|"(path|workspace)":/;

/** The names in a table of dependencies, but for those of the same repository. */
export function foreignIn(dependencies: Record<string, unknown> = {}): string[] {
  return Object.keys(dependencies).filter(
    (name) => !LOCAL.test(JSON.stringify(dependencies[name])),
  );
}

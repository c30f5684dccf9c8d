import { parse as parseJson, type ParseError } from 'jsonc-parser/lib/esm/main.js';
import { parse as parseToml } from 'smol-toml';
import type * as z from 'zod/mini';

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

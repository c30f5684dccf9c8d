import * as z from 'zod/mini';
import { jsonLines, parseJson } from '../../core/json.js';
import type { Tokens } from '../../core/ports/model.js';

/** A number of tokens, which some versions leave out. */
export const count = z.catch(z.number(), 0);

export function totalOf(models: Tokens[]): Tokens {
  const sum = (kind: keyof Tokens): number => models.reduce((total, one) => total + one[kind], 0);
  return { input: sum('input'), cached: sum('cached'), output: sum('output') };
}

/** One JSON value of this form, on a line or over many, after whatever else was printed. */
export function lastJson<Value>(output: string, schema: z.ZodMiniType<Value>): Value | undefined {
  const fromOpening = output.slice(output.lastIndexOf('\n{') + 1, output.lastIndexOf('}') + 1);
  return (
    parseJson(output, schema) ?? parseJson(fromOpening, schema) ?? jsonLines(output, schema).at(-1)
  );
}

import type * as z from 'zod/mini';

/** Undefined if the text is no JSON, or not of this form. */
export function parseJson<Data>(text: string, schema: z.ZodMiniType<Data>): Data | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

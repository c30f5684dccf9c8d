import type * as z from 'zod/mini';

/** Undefined if the text is no JSON, or not of this form. */
export function parseJson<Data>(text: string, schema: z.ZodMiniType<Data>): Data | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The lines that are JSON of this form. One that was cut short, or is of another kind, is left out. */
export function jsonLines<Line>(text: string, schema: z.ZodMiniType<Line>): Line[] {
  return text.split('\n').flatMap((line) => parseJson(line, schema) ?? []);
}

import type * as z from 'zod/mini';

/** The lines that fit the schema. One that was cut short, or is of another kind, is left out. */
export function jsonLines<Line>(lines: string[], schema: z.ZodMiniType<Line>): Line[] {
  return lines.flatMap((line) => {
    try {
      return [schema.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

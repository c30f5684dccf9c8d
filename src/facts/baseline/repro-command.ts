import * as z from 'zod/mini';
import type { Settings } from '../../config/settings.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { Context } from '../context.js';
import type { Spec } from '../specs/checked.js';

const argumentsSchema = z.array(z.string()).check(z.minLength(1));

/** The arguments if they may run, else why not. Anyone can write a spec, so the settings decide. */
export function permittedRepro(
  { frontMatter }: SpecDocument,
  { repro_prefixes }: Settings,
): { argv: string[] } | { refusal: string } {
  const argv = argumentsSchema.safeParse(frontMatter['repro']).data;
  if (!argv) return { refusal: '`repro` must be a list of arguments, such as ["npm", "test"].' };
  if (repro_prefixes.some((prefix) => prefix.every((argument, at) => argv[at] === argument))) {
    return { argv };
  }
  return {
    refusal: `\`${argv.join(' ')}\` starts with none of the \`repro_prefixes\` in the settings.`,
  };
}

export function isOpenInvestigation({ document }: Spec): boolean {
  return document.docType === 'debug' && document.status === 'open';
}

export function wouldReproduce(spec: Spec, { settings, request }: Context): boolean {
  const isPermitted = 'argv' in permittedRepro(spec.document, settings);
  return isOpenInvestigation(spec) && isPermitted && request.mayReproduce === true;
}

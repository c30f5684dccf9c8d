import { OTHER_LANGUAGES } from '../../vocabulary/other-languages.js';
import type { Stance } from './stances.js';

const CUES = OTHER_LANGUAGES.map(({ stance, unspaced, spaced }) => ({
  stance,
  pattern: new RegExp(`${unspaced}|(^| )(${spaced})( |$)`),
}));

/**
 * Only words are known of these languages, not their grammar. So none of the stances can block,
 * and the most careful cue near a name wins.
 */
export function stanceInOtherLanguages(phrase: string): Stance | null {
  return CUES.find(({ pattern }) => pattern.test(phrase))?.stance ?? null;
}

import { escapePattern } from '../core/pattern.js';
import type { SpecDocument } from './spec.js';

/** What package names hold that prose leaves out. */
const AFFIX =
  /^(amazon|aws|azure|google|node|python|py|go|rust|react|js|rs|sdk|core|client|api|lib|com|org|io|v\d+)$/;

/**
 * Whether a document names a package, as loosely as people do: "Stripe" names `@stripe/stripe-js`,
 * and "React Query" names `@tanstack/react-query`.
 */
export function namesPackage({ text }: SpecDocument, name: string): boolean {
  const parts = name.replace(/^[\w.-]+\.\w+\//, '').split('/');
  return parts.some((part) => {
    const words = part.toLowerCase().match(/[a-z\d]+/g) ?? [];
    const telling = words.filter((word) => !AFFIX.test(word));
    const spelled = (telling.length > 0 || parts.length > 1 ? telling : words).map(escapePattern);
    return spelled.length > 0 && new RegExp(`(?<![a-z])${spelled.join('[ ._-]?')}`, 'i').test(text);
  });
}

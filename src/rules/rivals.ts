import type { OpenPlan } from '../facts/open-plans.js';
import type { Finding } from './rule.js';

const MAX_LINKS = 5;

/** How a finding names the other open pull requests that plan the same. */
export function nameRivals(plans: OpenPlan[]): [numbers: string, places: string, Finding['links']] {
  const rivals = plans
    .toSorted((a, b) => a.pullRequest.number - b.pullRequest.number)
    .slice(0, MAX_LINKS);
  const links = rivals.map(({ pullRequest: { number, url } }) => ({ label: `#${number}`, url }));
  const places = rivals.map(({ spec, pullRequest }) => `\`${spec}\` in ${pullRequest.url}`);
  return [[...new Set(links.map(({ label }) => label))].join(', '), places.join(', '), links];
}

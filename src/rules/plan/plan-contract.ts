import { posix } from 'node:path';
import { isTest } from '../../core/file-kinds.js';
import { inOnePhase, type Zone } from '../../spec/plan/plan.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { findUnfulfilled, type Promised } from './contracts.js';
import { type PlacedPlan, plansOf } from './plans.js';

const DOMAINS_THAT_NEED_CONTRACTS = 3;

function ownZones(plan: PlacedPlan): Zone[] {
  return plan.ownership.flat().filter(({ access }) => access === 'OWN');
}

function zoneFolder({ path }: Zone): string {
  const [fixed = ''] = path.split('*', 1);
  const isFile = !fixed.endsWith('/') && posix.extname(path) !== '';
  return isFile ? posix.dirname(fixed) : fixed.replace(/\/$/, '');
}

/** The owned folders of code. */
function domainsOf(phase: PlacedPlan[]): string[] {
  const folders = new Set(phase.flatMap(ownZones).map(zoneFolder));
  return [...folders].filter((it) => it !== '.' && it !== '' && !isTest(`${it}/`));
}

/** One finding for a phase, on its first checked plan that owns something. */
function missingContracts(plans: PlacedPlan[]): Finding[] {
  const owners = plans.filter((plan) => plan.checked && ownZones(plan).length > 0);
  return owners.flatMap((plan) => {
    if (owners.find((other) => inOnePhase(plan, other)) !== plan) return [];
    const phase = plans.filter((other) => inOnePhase(plan, other));
    const domains = domainsOf(phase);
    const hasContracts = phase.some(({ contracts }) => contracts.length > 0);
    if (hasContracts || domains.length < DOMAINS_THAT_NEED_CONTRACTS) return [];
    const line = ownZones(plan)[0]?.line ?? 1;
    const names = domains.slice(0, 6).map((domain) => `\`${domain}/\``);
    return {
      subject: plan.path,
      spec: plan.path,
      line,
      title: `${domains.length} domains and no interface contracts`,
      message: `The phase owns ${names.join(', ')}, and no plan says what they may expect of each other.`,
      remedy:
        'Add an "Interface Contracts" table with the columns Provider, Consumer, Contract and Type.',
      evidence: [quotedLine(plan, line)],
      fingerprint: 'no contracts',
      lapses: true,
    };
  });
}

function brokenContract({ plan, name, line }: Promised): Finding {
  return {
    subject: name,
    spec: plan.path,
    line,
    title: `The contract \`${name}\` is not in the code`,
    message: `The plan's tasks are done, but no source file has \`${name}\`.`,
    remedy: 'Implement it, or correct the contract to what was built.',
    evidence: [quotedLine(plan, line)],
    fingerprint: 'unfulfilled',
  };
}

export const planContract: Rule = {
  name: 'PLAN_CONTRACT',
  category: 'DOC_TYPE',
  severity: 'INFO',
  standing: 'unproven',
  docs: {
    summary: 'Three domains have no interface contracts, or a contract was not implemented.',
    description:
      "A domain is a folder of code under OWN in a plan of the phase. Once a plan's tasks are done, the symbol, route or event of each of its contracts must appear in the code. Past 20,000 source files nothing is searched, and `NOT_CHECKED` says so.",
    wrong: '- OWN: src/auth/, src/tasks/, src/mail/',
    right:
      '- OWN: src/auth/, src/tasks/, src/mail/\n\n## Interface Contracts\n\n| Provider | Consumer | Contract | Type |\n|---|---|---|---|\n| tasks | mail | `TaskAssigned` carries `{ taskId }` | Event |',
  },
  async check(context) {
    const plans = await context.ask(plansOf);
    return [
      ...missingContracts(plans),
      ...(await findUnfulfilled(context, plans)).map(brokenContract),
    ];
  },
};

import { posix } from 'node:path';
import { lineageOf } from '../../core/paths.js';
import { inOnePhase, type Zone } from '../../spec/plan/plan.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { findUnfulfilled, type Promised } from './contracts.js';
import { type PlacedPlan, plansOf } from './plans.js';

const DOMAINS_THAT_NEED_CONTRACTS = 3;
const SUPPORTING = /(?:^|\/)(?:\.[\w-]+|docs?|tests?|__tests__|specs?|e2e|fixtures)(?:\/|$)/;

function ownZones(plan: PlacedPlan): Zone[] {
  return plan.ownership.flat().filter(({ access }) => access === 'OWN');
}

function zoneFolder({ path }: Zone): string {
  const [fixed = ''] = path.split('*', 1);
  const isFile = !fixed.endsWith('/') && posix.extname(path) !== '';
  return isFile ? posix.dirname(fixed) : fixed.replace(/\/$/, '');
}

/** The owned folders of code. A folder within another owned one is the same domain. */
function domainsOf(phase: PlacedPlan[]): string[] {
  const folders = new Set(phase.flatMap(ownZones).map(zoneFolder));
  const isNested = (folder: string): boolean =>
    lineageOf(folder)
      .slice(0, -1)
      .some((outer) => folders.has(outer));
  return [...folders].filter(
    (folder) => folder !== '.' && folder !== '' && !SUPPORTING.test(folder) && !isNested(folder),
  );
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

type Wording = Omit<Finding, 'subject'>;

function notInCode(name: string): Wording {
  return {
    title: `The contract \`${name}\` is not in the code`,
    message: `The plan's tasks are done, but no source file has \`${name}\`.`,
    remedy: 'Implement it, or correct the contract to what was built.',
    fingerprint: 'unfulfilled',
  };
}

function notSearched(name: string): Wording {
  return {
    title: `The contract \`${name}\` was not checked`,
    message: `The files that the plans list do not have \`${name}\`, and the repository has too many source files to search the rest.`,
    remedy: 'Add the file that has it to `files_modified`, or implement it.',
    fingerprint: 'not searched',
    atMost: 'INFO',
  };
}

function brokenContract({ plan, name, line, searched }: Promised): Finding {
  const wording = searched === 'all' ? notInCode(name) : notSearched(name);
  return { subject: name, spec: plan.path, line, evidence: [quotedLine(plan, line)], ...wording };
}

export const planContract: Rule = {
  name: 'PLAN_CONTRACT',
  category: 'DOC_TYPE',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'Three domains have no interface contracts, or a contract was not implemented.',
    description:
      "A domain is a folder of code under OWN in a plan of the phase. Once a plan's tasks are done, the symbol, route or event of each of its contracts must appear in the code. Past 20,000 source files only the plans' own files are searched, and a note names each contract that they lack.",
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

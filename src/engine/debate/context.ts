import { posix } from 'node:path';
import { indexCode } from '../../code/code-index.js';
import { createCache } from '../../core/cache.js';
import type { Concern } from '../../core/concern.js';
import { ConfigError } from '../../core/errors.js';
import { declarationsFor } from '../../model/context/declarations.js';
import type { Remark } from '../../model/debate/outcome.js';
import type { DebateContext } from '../../model/debate/roles.js';
import { openModelFiles } from '../../model/tools/files.js';
import { readDocument } from '../../spec/document.js';
import { isPlanFile } from '../../spec/plan/plan.js';
import type { Inspection, InspectionRequest } from '../inspection.js';

export type Inspect = (request: InspectionRequest) => Promise<Inspection>;

/** A draft that is not bound for a phase is taken to lie in a folder of its own. */
function draftPathFor(spec: string, out: string | undefined): string {
  if (out !== undefined && isPlanFile(out)) return out;
  const root = /^(.*\/)?\.planning\//.exec(spec)?.[1] ?? '';
  return posix.join(root, '.planning/quick/draft/draft-PLAN.md');
}

function toRemark({ severity, rule, title, message, remedy, subject }: Concern): Remark {
  return {
    severity: severity === 'BLOCKER' ? 'BLOCKER' : 'WARNING',
    from: rule,
    title,
    message: `${message} ${remedy}`,
    key: `${rule} ${subject}`,
  };
}

export async function readDebateContext(
  inspect: Inspect,
  request: InspectionRequest,
  { spec: path, out }: { spec: string; out?: string },
): Promise<DebateContext> {
  const { settings } = request;
  const tech = { ...settings.doc_type_rules.tech, enabled: true };
  const common: InspectionRequest = {
    ...request,
    // A plan is technical work even when its spec is a PRD, and a draft may not excuse itself.
    docType: 'tech',
    settings: {
      ...settings,
      enabled: true,
      inline_ignores: false,
      doc_type_rules: { ...settings.doc_type_rules, tech },
    },
    stage: 'full',
    model: undefined,
    agent: undefined,
    memo: undefined,
    description: undefined,
    openPlans: undefined,
    mayReproduce: false,
  };
  const { change, merged } = await inspect({ ...common, specs: [path] });
  const spec = change.specs.find(({ document }) => document.path === path)?.document;
  if (!spec) {
    const reason = change.unreadable[0]?.reason ?? 'it is not a file of the repository';
    throw new ConfigError(`Cannot plan from ${path}: ${reason}`);
  }

  const draftPath = draftPathFor(path, out);
  const code = indexCode(merged, request.grammars, createCache());
  return {
    spec,
    files: openModelFiles(merged, request.redact),
    context: change.review.context,
    declarations: (text) => declarationsFor(readDocument(draftPath, text), code),
    async check(text) {
      const { concerns } = await inspect({
        ...common,
        settings: { ...common.settings, model: undefined },
        runner: undefined,
        specs: undefined,
        docType: 'tech',
        drafts: [{ path: draftPath, text }],
        // The Builder has just read base's tip, so nothing has drifted.
        since: request.base.commit,
      });
      return concerns
        .filter(({ spec: about, severity }) => about === draftPath && severity !== 'INFO')
        .map(toRemark);
    },
  };
}

import { oneLine } from '../core/escape.js';
import type { Audit } from '../engine/audit/audit.js';
import { openSession } from '../engine/session.js';
import {
  auditCaveats,
  auditFindings,
  auditJson,
  auditMarkdown,
  auditText,
} from '../report/audit.js';
import { EXIT_CODES } from './exit-codes.js';
import { formatReport, type OutputFormat, terminalStyle } from './output.js';
import { countProgress } from './progress.js';
import { prepareRequest, type RequestOptions, withoutCommands } from './request.js';
import { findWorkspace } from './workspace.js';

interface AuditFlags extends Pick<RequestOptions, 'config' | 'head' | 'grammarsDirectory'> {
  format: OutputFormat;
  all?: boolean;
  strict?: boolean;
}

function formatAudit(audit: Audit, format: OutputFormat, root: string): string {
  switch (format) {
    case 'text':
      return auditText(audit, terminalStyle(root));
    case 'json':
      return JSON.stringify(auditJson(audit), null, 2);
    case 'markdown':
      return auditMarkdown(audit);
    case 'sarif':
      return formatReport(auditFindings(audit), format, root);
  }
}

/** `pre-gauntlet audit`. The settings are those on disk, so that they can be tried before a commit. */
export async function runAudit(flags: AuditFlags): Promise<number> {
  const { config, grammarsDirectory, all = false } = flags;
  const workspace = await findWorkspace();
  const head = flags.head ?? (workspace.isBare ? 'HEAD' : undefined);
  const base = head ?? 'HEAD';
  const request = await prepareRequest(workspace, { config, grammarsDirectory, head, base });
  const session = openSession(request.repository);
  const audit = await session.audit(
    { ...withoutCommands(request), workingTree: undefined },
    { all, onProgress: countProgress('Auditing', 'spec') },
  );
  session.close();
  process.stdout.write(`${formatAudit(audit, flags.format, workspace.root)}\n`);
  // These two formats go to a program, so a person learns it from the log.
  if (flags.format === 'json' || flags.format === 'sarif')
    for (const caveat of auditCaveats(audit)) process.stderr.write(`${oneLine(caveat)}\n`);
  return flags.strict && audit.rotten.length > 0 ? EXIT_CODES.NEEDS_ALIGNMENT : EXIT_CODES.COMPLETE;
}

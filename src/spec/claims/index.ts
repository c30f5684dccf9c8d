import type { Claim } from '../../domain/spec.js';
import type { Field } from '../front-matter.js';
import type { Block } from '../markdown/blocks.js';

export function claimsOf(_fields: readonly Field[], blocks: readonly Block[]): Claim[] {
  return blocks.flatMap((block) => {
    if (block.kind !== 'text') return [];
    const verb = /^(create|modify|delete|update)\b/i.exec(block.text)?.[0].toLowerCase();
    const intent = verb === 'create' || verb === 'delete' ? verb : verb ? 'modify' : 'mention';
    return block.text
      .split(/[\s`,]+/)
      .map((word) => word.replace(/\.$/, ''))
      .filter((word) => word.includes('/') && /\.\w+$/.test(word))
      .map((text) => ({
        text,
        line: block.line,
        intent,
        ticked: block.task?.ticked ?? false,
        taskLine: block.task?.line ?? null,
      }));
  });
}

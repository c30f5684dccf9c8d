import type { Node } from 'web-tree-sitter';
import { captured } from '../../../core/pattern.js';
import { ENCLOSING, type Import } from '../../model.js';
import { classesRead, seenInClass } from '../classes/definitions.js';
import type { Language } from '../language.js';
import { children, each, hasToken } from '../nodes.js';
import { read } from './kotlin-definitions.js';
import { usage } from './kotlin-usage.js';
import { importAt, packages } from './packages.js';
import { whyUnseen } from './unseen.js';

/** The name after a keyword, and after any type parameters and receiver. */
const DECLARED =
  /\b(?:class|interface|object|typealias|fun|va[lr])\s+(?:<.{1,200}?>\s*)?(?:[\w.<>?*, ]{1,200}\.)?(?=(\w+))/g;

function imported(node: Node): Import[] {
  const [path, alias] = children(node);
  const isWildcard = node.type === 'package_header' || hasToken(node, '*');
  return importAt(node, path, isWildcard ? '*' : ((alias ?? path?.lastNamedChild)?.text ?? null));
}

export const kotlin: Language = {
  name: 'Kotlin',
  grammars: { kt: 'kotlin', kts: 'kotlin' },
  credits: ['tree-sitter-kotlin: Copyright (c) 2024 Amaan Qureshi'],
  ...classesRead(read),
  scan: (text) => captured(text, DECLARED),
  imports: each(['import', 'package_header'], imported),
  usage,
  wrappers: [[`class ${ENCLOSING} {`, '\n}']],
  resolve: packages.resolve,
  seenInClass,
  hasAmbientNames: true,
  whyUnseen,
};

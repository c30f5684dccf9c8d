import type { Node } from 'web-tree-sitter';

const OF_ERROR = /^(name|message|stack|cause|\w*[sS]tackTrace\w*|isError)$/;
const OF_EMITTER = /^(on|once|off|emit|eventNames|\w*[lL]istener\w*|_\w+)$/;
const IMPORTS_EMITTER = /\bEventEmitter\b[^;'"]*['"](node:)?events['"]/;

/** The members of a base class of the runtime, for the two that most classes with such a base have. */
export function membersOfRuntime({ text, tree }: Node): RegExp | undefined {
  if (text === 'Error') return OF_ERROR;
  return text === 'EventEmitter' && IMPORTS_EMITTER.test(tree.rootNode.text)
    ? OF_EMITTER
    : undefined;
}

import type { Language } from '../language.js';
import { declaration } from './declaration.js';
import { definitions } from './definitions.js';
import { doubtful, imports } from './imports.js';
import { resolve } from './modules.js';
import { usage } from './usage.js';

export const python: Language = {
  name: 'Python',
  grammars: { py: 'python', pyi: 'python' },
  credits: ['tree-sitter-python: Copyright (c) 2016 Max Brunsfeld'],
  declaration,
  definitions,
  imports,
  doubtful,
  usage,
  resolve,
  // Of every object, of a named tuple, of a Pydantic model, and of a mock that stands in for it.
  implicit:
    /^(__\w+|_(asdict|replace|fields|make)|model_\w+|dict|json|copy|schema|construct|parse_\w+|from_orm|assert_\w+|return_value|side_effect|call(ed|_\w+)|await_\w+|reset_mock)$/,
};

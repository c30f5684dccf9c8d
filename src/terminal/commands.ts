// All but the first steps of `hook`: a chunk of its own in the bundle.
import './lazy-compiling.js';
import './short-run.js';

export { adviseOn } from './hook/advise.js';
export { runProgram } from './program.js';

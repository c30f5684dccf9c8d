// Tunes V8 for a run that is over in a second. Under a changed flag it refuses the compiled form of
// Node's own modules, so those that every check needs are loaded first.
import 'node:child_process';
import 'node:crypto';
import 'node:worker_threads';
import { setFlagsFromString } from 'node:v8';

// Otherwise each regular expression that runs twice is compiled twice.
setFlagsFromString('--regexp-tier-up-ticks=0');
// Marking in steps would start to collect garbage shortly before the exit.
setFlagsFromString('--no-incremental-marking');

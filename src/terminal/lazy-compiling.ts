// Undoes what load-commands.ts set. Under another flag, V8 would refuse the compiled form of Node's own modules.
import { setFlagsFromString } from 'node:v8';

setFlagsFromString('--lazy');

import { join } from 'node:path';
import { runAction } from './bot/main.js';

await runAction(join(import.meta.dirname, '../grammars'));

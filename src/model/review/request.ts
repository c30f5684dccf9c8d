import type { AgentProgram, Model } from '../../core/ports/model.js';
import type { Debate } from '../debate/outcome.js';
import type { Review } from './result.js';

export interface ReviewRequest {
  /** Without it, only remembered reviews count. */
  model?: Model;
  /** The coding agent that reviews, in place of the settings' model. `model` then runs it. */
  agent?: AgentProgram;
  /** The review is made elsewhere. Without an answer the check gives its task; an answer is verified. */
  handover?: { answer: string | null };
  memo?: { reviews: Review[]; debates: Debate[] };
}

import { decodeLedger } from '../../src/bot/ledger-text.js';
import { concernId } from '../../src/core/concern.js';
import { blocker } from '../support/concerns.js';
import type { World } from './world.js';

const MISSING = blocker('missing').hash;

/**
 * What people have decided, as an onlooker would note it: each command takes effect the moment it
 * is written, on the blockers that the bot's comment lists at that moment.
 */
export class Referee {
  /** The spec's text at the time when each was listed, by hash. */
  private listed = new Map<string, string>();
  private readonly everListed = new Set<string>();
  private readonly updated = new Set<string>();
  /** The comment that waived each, by hash. */
  readonly waivers = new Map<string, number>();
  /** The most that a green status may ever cover. */
  readonly everDecided = new Set<string>();
  /** The reaction that each command deserves. */
  readonly reactions = new Map<number, string>();
  /** The comment that quit, or null once a push has overtaken it unread: nobody knows the order. */
  quit: number | false | null = false;

  constructor(private readonly world: World) {
    world.onCommentWritten = () => this.readListing();
  }

  get ledger() {
    return decodeLedger(this.world.botComment?.body ?? '', 1);
  }

  get open() {
    const { head } = this.world;
    const isUpdated = (hash: string) =>
      this.updated.has(hash) && hash !== MISSING && this.listed.get(hash) !== head.digest;
    return this.world
      .blockersOf(head)
      .filter(({ hash }) => !this.waivers.has(hash) && !isUpdated(hash));
  }

  notePush() {
    if (this.quit) this.quit = this.ledger?.applied.includes(this.quit) ? false : null;
  }

  /** `pick` names one listed blocker, if there is one at that place. */
  command(login: string, verb: string, pick: number) {
    const all = [...(verb === 'undo' ? this.waivers : this.listed).keys()];
    const named = ['ack', 'ignore', 'undo'].includes(verb) ? all[pick] : undefined;
    const words = [verb, named && concernId(named), verb === 'ignore' && 'I KNOW THIS WILL BREAK'];
    const { id } = this.world.comment(login, `/align ${words.filter(Boolean).join(' ')}`);

    const waives = verb === 'ack' || verb === 'ignore';
    const covered = (named ? [named] : all).filter((hash) => verb !== 'ack' || hash !== MISSING);
    const isPermitted = login === 'writer' || (login === 'author' && !waives && verb !== 'undo');
    const isAccepted = isPermitted && (covered.length > 0 || !(waives || verb === 'undo'));
    this.reactions.set(id, isAccepted ? '+1' : 'confused');
    if (isPermitted && (waives || verb === 'update')) {
      for (const hash of named ? [named] : this.everListed) this.everDecided.add(hash);
    }
    if (!isAccepted) return;

    this.quit = verb === 'quit' && id;
    for (const hash of covered) {
      if (waives && (named || !this.waivers.has(hash))) this.waivers.set(hash, id);
      if (verb === 'undo') this.waivers.delete(hash);
      if (verb === 'update') this.updated.add(hash);
    }
  }

  private readListing() {
    const { ledger } = this;
    const digest = this.world.heads.get(ledger?.head.commit ?? '')?.digest ?? '';
    const hashes = ledger?.entries.filter(({ gone }) => !gone).map(({ hash }) => hash) ?? [];
    this.listed = new Map(hashes.map((hash) => [hash, this.listed.get(hash) ?? digest]));
    for (const hash of hashes) this.everListed.add(hash);
    for (const hash of this.updated) if (!this.listed.has(hash)) this.updated.delete(hash);
  }
}

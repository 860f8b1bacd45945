// Takes the page to a place: shows its screen, and joins or leaves whatever that needs.

import { matchPlace, pagePlace, placeAt } from '../place.js';
import { byId } from '../ui/dom.js';
import { agrees, toast } from '../ui/notices.js';
import { joinFor, placeOfRoom, withoutBadAmounts } from './entrance.js';
import { Forfeits } from './forfeits.js';
import { History } from './history.js';

/** @import { Place, Query } from '../place.js' */
/** @import { Join } from '../protocol.js' */

/**
 * A page is the element whose id is its name. `refresh` is called when it stays, though something was tried.
 * @typedef {{show(name: string): void, hide?(): void, refresh?(): void}} Page
 */

/**
 * @typedef {object} Navigation
 * @property {Place} place
 * @property {'push' | 'replace'} [write] How a match gets into the history once it is joined. With neither, the address has it already.
 * @property {Partial<Join>} [extra] What this one Join has that the place does not keep.
 * @property {boolean} [pressed] Whether the player has just asked for it.
 * @property {boolean} [retried] Whether it follows a refusal, so that its questions have been asked.
 */

// After any other refusal, such as a lock's, the invitation is worth another try.
const hopeless = /^(bad_(game|option|room)|no_room|not_found|damaged|room_full)$/;

/** @param {string} selector */
const closeDialogs = (selector) => document.querySelectorAll(selector).forEach((dialog) => /** @type {HTMLDialogElement} */ (dialog).close());

export class Router {
  /** Whether the server has yet to answer for the latest navigation. */
  busy = false;
  #session;
  #forfeits;
  #history;
  /** @type {Record<string, Page>} */
  #pages = {};
  /** @type {Navigation | null} */
  #next = null;
  #inMatch = false;
  /** Of the last match that was shown. */
  #tournament = '';
  #screen = '';
  #drawn = '';

  /** @param {import('../net/session.js').Session} session */
  constructor(session) {
    this.#session = session;
    this.#forfeits = new Forfeits(session);
    this.#history = new History(
      (move) => this.#forfeits.holds(move),
      () => {
        closeDialogs('dialog');
        this.#navigate({ place: this.place });
      },
    );
  }

  /** @param {Record<string, Page>} pages */
  start(pages) {
    const session = this.#session;
    this.#pages = pages;
    for (const news of /** @type {const} */ (['Joined', 'Left'])) session.on(news, () => this.busy || this.#followSession());
    for (const news of /** @type {const} */ (['Welcome', 'barred'])) session.on(news, () => this.#draw());
    // A hidden tab would take the seat from the one that is being played.
    session.on('arrived', () => this.invitation && !this.busy && !document.hidden && this.#navigate({ place: this.place }));
    addEventListener('click', (event) => {
      const link = event.target instanceof Element && event.target.closest('a[href^="#/"], a[href^="?"]');
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      link.closest('dialog')?.close();
      this.go(placeAt(link.getAttribute('href') ?? ''));
    });
    this.#navigate({ place: this.place });
    this.#draw();
  }

  get place() {
    return this.#history.place;
  }

  /** The match that the address names, while the player is not in it. */
  get invitation() {
    return this.place.page === 'match' && !this.#inMatch ? this.place.query : null;
  }

  /**
   * Goes to a place as a link does, after asking if that would forfeit a round.
   * @param {Place} place
   * @param {Partial<Join>} [extra]
   */
  go(place, extra) {
    const sameRoom = this.#inMatch && place.page === 'match' && place.query.room === this.#session.joined?.room;
    const move = () => this.#navigate({ place, write: sameRoom ? 'replace' : 'push', extra, pressed: true });
    if (!this.#forfeits.holds(move)) move();
  }

  /**
   * @param {Query} query
   * @param {Partial<Join>} [extra]
   */
  enter(query, extra) {
    this.go(matchPlace(query), extra);
  }

  /** Takes up the invitation, or else a quick match. */
  play() {
    if (this.invitation) this.#navigate({ place: this.place, pressed: true });
    else this.enter({});
  }

  /** Leaves a replay for wherever it was opened from, and a room for its tournament or the lobby. */
  leave() {
    const { from } = this.#history.entry;
    const exit = this.#exit;
    const goesBack = from && this.place.page === 'match' && (from === exit.page || 'replay' in this.place.query);
    const move = () => (goesBack ? this.#history.go(-1) : this.#navigate({ place: exit, write: 'replace' }));
    if (!this.#forfeits.holds(move)) move();
  }

  /**
   * Writes what has changed within a screen to its address.
   * @param {Place} place It is ignored if the browser has gone on to another page.
   * @param {boolean} [often] Whether it changes on every frame.
   */
  amend(place, often = false) {
    if (place.page === this.place.page && !(this.busy && place.page === 'match')) this.#history.amend(place, often);
  }

  get #exit() {
    if (this.place.page !== 'match') return this.place;
    return this.#tournament ? pagePlace('tournament', this.#tournament) : pagePlace('lobby');
  }

  /** @param {Navigation} navigation A page is shown at once. The server is asked for one place at a time, and only for the latest. */
  #navigate(navigation) {
    const { place, write } = navigation;
    if (place.page !== 'match') this.#show(Object.hasOwn(this.#pages, place.page) ? place : pagePlace('front'), write);
    this.#next = navigation;
    if (!this.busy) void this.#catchUp();
  }

  async #catchUp() {
    this.busy = true;
    byId('site').ariaBusy = 'true';
    while (this.#next) {
      const navigation = this.#next;
      this.#next = null;
      await (navigation.place.page === 'match' ? this.#join(navigation) : this.#session.leave());
    }
    this.busy = false;
    byId('site').ariaBusy = 'false';
    this.#followSession();
  }

  /**
   * @param {Navigation} navigation
   * @returns {Promise<void>}
   */
  async #join(navigation) {
    const session = this.#session;
    const { write, extra, pressed, retried } = navigation;
    const { query } = navigation.place;
    const { tournament } = query;
    const needsName = () => !session.named && !joinFor(query).watch;
    let refusal = needsName() ? null : await session.signedIn();
    if (this.#next) return;
    const place = tournament || query.replay ? navigation.place : withoutBadAmounts(query, session.account?.games);
    if (needsName()) {
      this.#show(place, write);
      return session.leave();
    }
    const request = { ...joinFor(place.query, session.account?.games), ...extra, status: true };
    if (!refusal && !retried && (await this.#forfeits.keepsHeldSeat(place))) return write ? undefined : this.#show(pagePlace('lobby'));
    // A tournament is a page, from which the server calls its players and spectators to each match.
    if (tournament && !refusal) this.#show(pagePlace('tournament', tournament, request.watch ? { watch: '1' } : {}), write);
    const before = session.joined;
    session.moment = request.at ?? '';
    refusal ??= await session.ask('Join', request);
    if (this.#next) return;
    if (!refusal) return tournament ? undefined : this.#showMatch(place, write ?? 'replace');
    if (refusal.code === 'wrong_game' && !request.if_new) return this.#join({ ...navigation, retried: true, extra: { if_new: true } }); // the name is what was meant
    if (refusal.code === 'room_full') {
      if (await agrees(refusal.message, 'Watch and wait', { harmless: true })) return this.#join({ ...navigation, retried: true, extra: { ...extra, queue: true } });
    } else if (pressed || (session.account && refusal.code !== 'offline')) {
      toast(refusal.message); // otherwise the connection's own notice says it
    }
    if (write || this.#next || this.place.page !== 'match' || (session.joined && session.joined !== before)) return;
    this.#show(hopeless.test(refusal.code) ? pagePlace('front') : place);
    await session.leave();
  }

  /** Follows a move that the server has made: a call to a match, a new seat, or the end of a stay. */
  #followSession() {
    if (this.#session.joined) this.#showMatch(this.place, this.place.page === 'match' ? 'replace' : 'push');
    else if (this.#inMatch) this.#show(this.#exit);
    else this.#draw();
  }

  /**
   * @param {Place} asked
   * @param {'push' | 'replace'} write
   */
  #showMatch(asked, write) {
    const { joined } = this.#session;
    if (!joined) return;
    const { tournament, seat, room, replay } = joined;
    const called = tournament && (seat > 0 || asked.query.room !== room);
    const bracket = asked.page === 'tournament' && asked.name === tournament ? asked : pagePlace('tournament', tournament);
    const recording = replay && (asked.query.replay?.toLowerCase() === replay.id ? asked : matchPlace({ replay: replay.id }));
    this.#tournament = tournament;
    this.#show(recording ?? (called ? bracket : matchPlace({ ...placeOfRoom(joined).query, ...(asked.query.ghost && { ghost: asked.query.ghost }) })), write, true);
  }

  /**
   * @param {Place} place
   * @param {'push' | 'replace'} [write]
   * @param {boolean} [inMatch]
   */
  #show(place, write = 'replace', inMatch = false) {
    this.#history[write](place);
    this.#inMatch = inMatch;
    this.#draw();
  }

  #draw() {
    const { page, name } = this.place;
    const bar = this.#session.barred?.code;
    const shutOut = bar === 'private' || bar === 'banned';
    byId('site').classList.toggle('banned', bar === 'banned');
    const screen = this.#inMatch ? 'match' : page === 'match' || shutOut ? 'front' : page;
    const key = this.#inMatch ? screen : `${screen} ${this.#history.entry.index} ${name}`;
    if (key === this.#drawn) return this.#pages[screen]?.refresh?.();
    if (this.#screen === 'match') closeDialogs('dialog:not(#recovery)');
    this.#pages[this.#screen]?.hide?.();
    [this.#screen, this.#drawn] = [screen, key];
    byId('site').hidden = this.#inMatch;
    for (const id of ['match', ...Object.keys(this.#pages)]) byId(id).hidden = id !== screen;
    for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = link.getAttribute('href') === `#/${screen}` ? 'page' : null;
    (byId(screen).querySelector('h1') ?? byId(screen)).focus({ preventScroll: true });
    this.#pages[screen]?.show(name);
    dispatchEvent(new Event('screenchange'));
    this.#history.restoreScroll();
  }
}

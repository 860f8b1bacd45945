// The match screen: feeds states to the view and the display, and inputs to the server.

import { Controls } from '../input/controls.js';
import { Gamepads } from '../input/gamepad.js';
import { listenToKeys } from '../input/keyboard.js';
import { listenToMouse } from '../input/mouse.js';
import { withHJKL } from '../input/steering.js';
import { listenToTouch, placeButtons } from '../input/touch.js';
import { Stage } from '../stage.js';
import { byId, empty } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { drawBanner, isBetweenRounds, offersMatch } from './banner.js';
import { playCues } from './cues.js';
import { DebugPanel } from './debug.js';
import { showKill, showNews } from './feed.js';
import { writeHelp } from './help.js';
import { drawHud } from './hud.js';
import { drawLesson } from './lesson.js';
import { momentOf, retries, runClocks } from './moment.js';
import { pauser } from './pause.js';
import { QuestionPanel } from './question.js';
import { readLabels } from './reading.js';
import { bindShortcuts } from './shortcuts.js';
import { ignoreStrayClicks } from './stray-clicks.js';

/** @import { Joined, State } from '../protocol.js' */

const hintSeconds = 8;

/** @type {import('./moment.js').Moment | null} */
let moment = null;

/** The newest state and the player's seat, for the console and for tests. */
export function latest() {
  return moment && { state: moment.state, seat: moment.joined.seat };
}

export class Match {
  controls = new Controls(() => {
    this.#stale = true;
    this.#stage?.steer();
  });
  debug = new DebugPanel();
  #gamepads = new Gamepads(this.controls, () => this.leaveTutorial() || (this.betweenRounds ? this.toggleReady() : (this.scoresWanted = !this.scoresWanted)));
  #scoresWanted = false;
  #followed = 0;
  #screen = byId('match');
  #roundEnded = ignoreStrayClicks(() => !this.betweenRounds);
  /** @type {Stage | null} */
  #stage = null;
  /** @type {unknown} The connection on which the stage was set up. */
  #staged = null;
  /** The display is redrawn after a state or a key, since keys still come while the server is silent. */
  #stale = false;
  #hintTicks = 0;
  #app;
  #question;
  #askForPause;

  /**
   * @param {import('../main.js').App} app
   * @param {import('../chat/chat.js').Chat} chat
   */
  constructor(app, chat) {
    const { session, settings, sound } = (this.#app = app);
    this.#question = new QuestionPanel(app, this.controls);
    this.#askForPause = pauser(session);
    // The next page is shown, and may be typed in, before the server has answered Leave.
    listenToKeys(this.controls, () => !this.#screen.hidden, bindShortcuts(this, app, chat));
    listenToMouse(this.controls, byId('surface'));
    listenToTouch(this.controls, byId('surface'));
    settings.watch(() => {
      this.#stage?.configure(settings.forView);
      if (session.joined?.seat) this.#declareControls(session.joined);
    });
    session.on('Joined', (joined) => this.#enter(joined));
    session.on('Left', () => this.#exit());
    session.on('State', (state) => this.#advance(state));
    session.on('RoomStatus', () => (this.#stale = true));
    session.on('Killed', (kill) => moment && showKill(kill, moment, sound));
  }

  get betweenRounds() {
    return isBetweenRounds(moment?.state.phase ?? '') && moment?.state.next !== 'resume';
  }

  get hasCameras() {
    return this.#stage?.hasCameras === true;
  }

  get scoresWanted() {
    return this.#scoresWanted;
  }

  set scoresWanted(wanted) {
    this.#scoresWanted = wanted;
    this.#stale = true;
  }

  /** The seat that a spectator follows, or 0. */
  get followed() {
    return this.#followed;
  }

  set followed(seat) {
    this.#followed = seat;
    this.#stale = true;
  }

  toggleReady() {
    if (moment?.own && (this.betweenRounds || retries(moment))) this.#app.session.send('Ready', { cancel: moment.own.ready });
  }

  /** @returns {boolean} Whether the player had ended one, and is now on the way to a match. */
  leaveTutorial() {
    if (!moment || !offersMatch(moment)) return false;
    byId('banner-match').click();
    return true;
  }

  /** @param {Joined} joined */
  #declareControls(joined) {
    const declared = joined.seat ? (joined.rules?.controls ?? []) : [];
    this.controls.declared = this.#app.settings.get('steering') === 'hjkl' ? withHJKL(declared) : declared;
    writeHelp(joined, this.controls);
  }

  /** @param {Joined} joined */
  #enter(joined) {
    const { session, settings, sound } = this.#app;
    const tickRate = joined.rules?.tick_rate ?? 1;
    this.#declareControls(joined);
    const surface = byId('surface').classList;
    surface.toggle('drives', this.controls.has('drive'));
    surface.toggle('aims', this.controls.has('aim'));
    surface.toggle('fires', this.controls.trigger !== undefined);
    placeButtons(this.controls);
    if (!moment?.own || moment.mode?.tutorial) this.#hintTicks = joined.seat ? hintSeconds * tickRate : 0;
    byId('invite-url').textContent = joined.invite_url;
    byId('invite-ssh').textContent = joined.invite_ssh;
    byId('menu-sit').hidden = joined.seat > 0 || joined.tournament !== '' || joined.info?.ladder === true;
    this.#screen.dataset.seat = String(joined.seat);

    // A change of seat keeps the view. After a reconnection its ticks and inputs mean nothing.
    const { connection } = session.line;
    if (!connection || (this.#staged === connection && joined.room === moment?.joined.room && joined.game === moment.joined.game)) return;
    this.#staged = connection;
    this.#stage?.close();
    this.#stage = null;
    this.controls.newRound();
    /** @type {import('../view.js').ViewOptions} */
    const options = {
      tickRate,
      preview: false,
      settings: settings.forView,
      sound,
      readIntent: () => this.controls.read(),
      sendInput: (input) => connection.client.sendInput({ ...input, automatic: !this.controls.takeTouched() }),
      readFollowed: () => this.#followed,
      onNotice: toast,
    };
    this.#stage = new Stage(byId('stage'), joined.rules?.view ?? '', options, {
      needsBoards: () => session.line.askForBoards(),
      drew: (now) => this.#draw(now),
    });
  }

  #exit() {
    this.#stage?.close();
    this.#stage = this.#staged = moment = null;
    this.scoresWanted = false;
    this.controls.releaseAll();
    this.#question.show(null);
    readLabels([]);
    delete this.#screen.dataset.phase;
    byId('banner').hidden = true;
    for (const id of ['feed', 'news', 'death', 'scores', 'countdown']) empty(byId(id));
    for (const id of ['menu', 'help']) byId(id, HTMLDialogElement).close();
  }

  /** @param {State} state */
  #advance(state) {
    const { joined } = this.#app.session;
    if (!joined) return;
    const before = moment;
    moment = momentOf(state, joined);
    this.#stale = true;
    this.#stage?.push(state, joined.seat);
    if (before && before.state.round !== state.round) this.controls.newRound();
    if (state.phase === 'playing' && !moment.own?.benched) this.#hintTicks--;
    if (before?.state.phase === 'playing' && this.betweenRounds) this.#roundEnded();
    if (this.betweenRounds) this.scoresWanted = false;
    playCues(before, moment, this.#app);
    showNews(before, moment, this.#app.sound);
    this.#askForPause(moment);
    this.#question.show(moment);
    readLabels(state.labels);
  }

  /** @param {number} now */
  #draw(now) {
    const stage = this.#stage;
    if (!moment || !stage) return;
    this.#gamepads.poll();
    this.debug.frame(now, moment, this.#app.session.line.connection, stage);
    if (!runClocks(moment) && !this.#stale) return;
    this.#stale = false;
    if (this.#screen.dataset.phase !== moment.state.phase) this.#screen.dataset.phase = moment.state.phase;
    drawHud(moment, this.controls.toggled, this.#followed);
    this.#question.drawClock(moment);
    drawBanner(moment, this.scoresWanted, this.#app.session.status);
    const teaches = moment.mode?.tutorial === true;
    this.#screen.classList.toggle('tutorial', teaches);
    drawLesson((teaches && moment.state.phase === 'playing' && moment.state.team_status[0]) || '', this.controls);
    byId('hints').hidden = this.#hintTicks <= 0 || teaches;
  }
}

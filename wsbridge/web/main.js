// Wires the client together.

import './polyfills.js';
import { bindAlerts } from './alerts.js';
import { Chat } from './chat/chat.js';
import { Match } from './match/match.js';
import { bindMeeting } from './meeting.js';
import { bindProgress } from './match/progress.js';
import { Session } from './net/session.js';
import { accountPage } from './pages/account.js';
import { bindSeatButtons } from './pages/entrance.js';
import { frontPage } from './pages/front.js';
import { bindHome } from './pages/home.js';
import { goalsPage } from './pages/goals.js';
import { leaderboardPage } from './pages/leaderboard.js';
import { lobbyPage } from './pages/lobby.js';
import { profilePage } from './pages/profile.js';
import { offerRecoveryCode } from './pages/recovery.js';
import { Router } from './pages/router.js';
import { runsPage } from './pages/runs.js';
import { bindSettingsDialog } from './pages/settings-dialog.js';
import { showServerStatus } from './pages/status.js';
import { explainUnknownAccount } from './pages/unknown-account.js';
import { Replay } from './replay/index.js';
import { bindReports } from './report.js';
import { bindRoomDialog } from './room/dialog.js';
import { Settings } from './settings.js';
import { Sound } from './sound.js';
import { tournamentsPage } from './tournament/list.js';
import { tournamentPage } from './tournament/page.js';
import { enableCopyButtons } from './ui/copy.js';
import { preloadView } from './views.js';

export * from './inspect.js';

/** @typedef {{session: Session, settings: Settings, sound: Sound}} App */

const session = new Session();
const settings = new Settings((setting) => session.account?.guest === false && session.save(setting));
const sound = new Sound();
const app = { session, settings, sound };

settings.watch(() => {
  sound.muted = settings.get('sound') === 'off';
  document.body.classList.toggle('still', settings.forView.reducedMotion);
  session.line.preferRTC(settings.get('transport') === 'webrtc' && session.named && session.account?.rtc === true);
});
session.on('Welcome', (welcome) => settings.adopt(welcome.settings));
session.on('disowned', () => settings.dropUnsaved());
session.on('SettingSaved', (setting) => settings.confirm(setting));
for (const news of /** @type {const} */ (['Welcome', 'AccountChanged'])) {
  session.on(news, () => session.account?.guest || session.send('ListDevices', {}));
}
for (const gesture of ['keydown', 'pointerup']) addEventListener(gesture, () => sound.unlock());

const chat = new Chat(app);
const router = new Router(session);
const match = new Match(app, chat);
/** @type {Replay | undefined} */
let replayControls;
session.on('Joined', ({ replay }) => {
  if (replay) replayControls ??= new Replay(session, match, router);
});
enableCopyButtons();
bindSettingsDialog(app);
bindRoomDialog(session);
bindProgress(session);
showServerStatus(session);
offerRecoveryCode(session);
explainUnknownAccount(session);
bindMeeting(app, router);
bindReports(session, router);
bindAlerts(app);
bindSeatButtons(session, router);
bindHome(session, router);
preloadView();
session.dial();
router.start({
  front: frontPage(app, router),
  lobby: lobbyPage(session, router, chat),
  tournaments: tournamentsPage(session, router),
  tournament: tournamentPage(session, router),
  daily: runsPage(session, router),
  goals: goalsPage(session, router),
  leaderboard: leaderboardPage(session, router),
  player: profilePage(router),
  account: accountPage(session),
});

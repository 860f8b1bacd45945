// The admin page: signing in, and showing the screen that the address names.

import '../polyfills.js';
import { enableCopyButtons } from '../ui/copy.js';
import { byId, empty, onClick, setHidden, setText, verbatim } from '../ui/dom.js';
import { showMessage, toast } from '../ui/notices.js';
import { recall, remember } from '../ui/storage.js';
import { fetchSession, forgetSession, hasToken, run, signIn, signOut, watchSession } from './api.js';
import { bans } from './bans.js';
import { chat } from './chat.js';
import { now } from './now.js';
import { changed } from './parts.js';
import { report, reports } from './reports.js';
import { server } from './server.js';
import { stats } from './stats.js';

/** @import { Screen } from './parts.js' */

const refreshMilliseconds = 5000;
/** A webhook's link to a report usually finds the admin signed out, and the link that signs them in may open in another tab. */
const wantedReport = 'admin-report';

/** @type {Record<string, Screen>} By the ID of each one's main element. */
const screens = { now, reports, report, chat, bans, stats, server };

/** The elements that hold what the server has told. */
const fetched = ['overview', 'report-list', 'report-body', 'chat-lines', 'ban-list', 'charts', 'query-result', 'log', 'identity', 'open-reports', 'order-title', 'question-text', 'toast'];

/** When the session ends, by this browser's clock. It is zero until the server has said. */
let ends = 0;
let loads = 0;
let loading = false;

const linkInAddress = () => location.hash.match(/^#link=(\w*)/)?.[1];

/** Reads an address such as #/chat/NAME. */
function place() {
  const [, tab = '', encoded = ''] = location.hash.split('/');
  const subject = new URLSearchParams(`s=${encoded}`).get('s') ?? ''; // unlike decodeURIComponent, it never throws
  if (tab === 'reports' && subject) return { tab, id: 'report', subject };
  return byId('tabs').querySelector(`[href="#/${CSS.escape(tab)}"]`) ? { tab, id: tab, subject } : { tab: 'now', id: 'now', subject: '' };
}

/** @param {string} id */
function reveal(id) {
  for (const main of document.querySelectorAll('main')) setHidden(main, main.id !== id);
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  setHidden(byId('tabs'), !(id in screens));
  showTrouble('');
  byId('content').scrollTo(0, 0);
  byId(id).querySelector('h1')?.focus({ preventScroll: true });
}

/** @param {string} message */
function showTrouble(message) {
  showMessage(byId('trouble'), message);
  setHidden(byId('trouble'), !message);
}

function navigate() {
  loads++;
  if (linkInAddress() !== undefined) return reveal('link');
  const { tab, id, subject } = place();
  if (!hasToken()) {
    if (id === 'report') remember(wantedReport, subject);
    return reveal('signed-out');
  }
  for (const link of byId('tabs').querySelectorAll('a')) link.ariaCurrent = link.hash === `#/${tab}` ? 'page' : null;
  reveal(id);
  screens[id].enter?.(subject);
  refresh();
}

/** Only the latest call draws, so that a slow answer never lands on another screen. */
async function refresh() {
  if (!hasToken() || linkInAddress() !== undefined) return;
  const load = ++loads;
  const { id, subject } = place();
  loading = true;
  // The count needs the database. What does not is still shown while that is away.
  const [screen, open, session] = await Promise.allSettled([screens[id].load?.(subject), run('reports list'), ends ? null : fetchSession()]);
  if (load !== loads) return;
  loading = false;
  if (session.status === 'fulfilled' && session.value) showSession(session.value);
  if (open.status === 'fulfilled') setText(byId('open-reports'), String(open.value.length || ''));
  if (screen.status === 'fulfilled') screen.value?.();
  showTrouble(screen.status === 'rejected' ? screen.reason.message : '');
  showTitle();
}

/** @param {import('./api.js').Session} session */
function showSession({ server: name, name: account, key, seconds }) {
  ends = Date.now() + seconds * 1000;
  setText(byId('server-name'), name);
  setText(byId('identity'), `You act as ${account ? `${verbatim(account)}, with ` : ''}the key ${key}.`);
}

function showTitle() {
  const [open, name] = ['open-reports', 'server-name'].map((id) => byId(id).textContent);
  document.title = `${open && `(${open}) `}Admin${name && ` · ${name}`}`;
  setText(byId('time-left'), ends ? `${Math.max(1, Math.ceil((ends - Date.now()) / 60_000))} min left` : '');
}

/** Nothing that only an admin may see stays on the page after the session. */
function onSessionChange() {
  ends = 0;
  for (const id of fetched) empty(byId(id));
  byId('order-form', HTMLFormElement).reset();
  setText(byId('why-out'), hasToken() ? '' : 'Your session has ended.');
  showTitle();
  navigate();
}

function tick() {
  if (ends && Date.now() >= ends) forgetSession();
  else if (!document.hidden && !loading) refresh();
}

// Only a press uses the link up, since a chat program may open it, and even run its scripts, to make a preview.
onClick('sign-in', async () => {
  const button = byId('sign-in', HTMLButtonElement);
  button.disabled = true;
  const refusal = await signIn(linkInAddress() ?? '').then(() => null, (/** @type {Error} */ error) => error);
  button.disabled = false;
  if (refusal && refusal.cause !== 'bad_link') return showTrouble(refusal.message);
  const wanted = recall(wantedReport);
  remember(wantedReport, '');
  history.replaceState(null, '', wanted ? `#/reports/${encodeURIComponent(wanted)}` : '#/now');
  onSessionChange();
  if (refusal) setText(byId('why-out'), refusal.message);
  if (refusal && hasToken()) toast(refusal.message);
});
onClick('sign-out', () => signOut().catch(({ message }) => toast(message)));

setText(byId('link-command'), byId('renewal', HTMLMetaElement).content);
enableCopyButtons();
watchSession(onSessionChange);
changed.addEventListener('change', refresh);
addEventListener('hashchange', navigate);
document.addEventListener('visibilitychange', tick);
setInterval(tick, refreshMilliseconds);
navigate();

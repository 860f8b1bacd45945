// What the front page and the lobby share: who is here, what is going on, and what there is for this player.

import { runCommand } from '../meeting.js';
import { placeAt } from '../place.js';
import { byId, isolated, keyed, make, redraw, setHidden } from '../ui/dom.js';

/** @import { Activity, Headline, Summary } from '../protocol.js' */
/** @import { Child } from '../ui/dom.js' */

// In milliseconds. A crowd asks less often, since it may share one address's budget.
const [fastestPoll, pollPerPerson, slowestPoll] = [2000, 50, 30_000];
const frontNames = 6;

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 */
export function bindHome(session, router) {
  const shown = () => session.account && !document.hidden && !(byId('front').hidden && byId('lobby').hidden);
  const poll = () => shown() && session.refresh('GetActivity');

  let online = 0;
  function keepPolling() {
    poll();
    setTimeout(keepPolling, Math.min(Math.max(online * pollPerPerson, fastestPoll), slowestPoll));
  }

  function refresh() {
    poll();
    // The server takes what it sends for seen, and an invitation hides it.
    if (shown() && !router.invitation) session.refresh('GetSummary');
  }

  /**
   * @param {Headline} headline
   * @param {string} [className] Of its button.
   */
  function line({ text, age, label, command, link }, className = 'plain link') {
    const onclick = () => (command ? runCommand(session, command) : router.go(placeAt(link)));
    return item(text, age, label && make('button', { className, onclick }, label[0].toUpperCase() + label.slice(1)));
  }

  /** @param {Activity} activity */
  function drawActivity({ visitors, online_count, chat, next_event, lately }) {
    online = online_count;
    const others = visitors.filter(({ name }) => name !== session.account?.name);
    const count = online_count - (visitors.length - others.length);
    const more = count - frontNames;
    byId('front-kicker').dataset.here = count > 0 ? ` · ${count} here now` : '';
    const here = others.slice(0, frontNames).map(({ name, bot, doing }) => item(bot ? `${name} [bot]` : name, doing, ''));
    if (more > 0) here.push(item('', `and ${more} more`, ''));
    if (others.length === 0) here.push(item('', 'Nobody else just now. Bots are always ready.', ''));
    const news = () => [...section('Next', next_event ? [line(next_event)] : []), ...section('Lately', lately.map((each) => line(each)))];
    redraw(byId('front-activity'), [others, more, chat, next_event, lately], () => [...section('Here', here), ...section('Chat', chat.map((each) => line(each))), ...news()]);
    setHidden(byId('front-activity'), false);
    redraw(byId('lobby-activity'), [next_event, lately], news);
    setHidden(byId('lobby-activity'), !next_event && lately.length === 0);
  }

  /** @param {Summary} summary */
  function drawSummary(summary) {
    const { missed, suggestion } = summary;
    for (const element of [byId('front-summary'), byId('lobby-summary')]) {
      redraw(element, summary, () => [...section('Since you left', missed.map((each) => line(each, ''))), ...section('Try this', suggestion ? [line(suggestion, '')] : [])]);
      setHidden(element, !suggestion && missed.length === 0);
    }
  }

  session.on('Activity', drawActivity);
  session.on('Summary', drawSummary);
  session.on('Welcome', refresh);
  addEventListener('screenchange', refresh);
  document.addEventListener('visibilitychange', refresh);
  keepPolling();
}

/**
 * @param {string} text
 * @param {string} note
 * @param {Child} button
 */
const item = (text, note, button) => keyed(text, make('dd', {}, make('span', {}, isolated(text), ' ', make('small', {}, note)), button));

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
const section = (title, items) => (items.length > 0 ? [keyed(title, make('div', {}, make('dt', {}, title), ...items))] : []);

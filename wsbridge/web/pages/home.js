// What the front page and the lobby share: who is here, what is going on, and what there is for this player.

import { runCommand } from '../meeting.js';
import { placeAt } from '../place.js';
import { byId, isolated, keyed, make, redraw, setHidden } from '../ui/dom.js';

/** @import { Activity, Headline, Summary } from '../protocol.js' */
/** @import { Child } from '../ui/dom.js' */

const pollMilliseconds = 2000;
const frontNames = 6;

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 */
export function bindHome(session, router) {
  const shown = () => session.account && !document.hidden && !(byId('front').hidden && byId('lobby').hidden);
  const poll = () => shown() && session.send('GetActivity', {});

  function refresh() {
    poll();
    if (shown()) session.send('GetSummary', {});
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
    const others = visitors.filter(({ name }) => name !== session.account?.name);
    const more = online_count - (visitors.length - others.length) - frontNames;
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
  // Both a new account and a new connection bring a Welcome, and only the first may be asked at once.
  for (const news of /** @type {const} */ (['Welcome', 'arrived'])) session.on(news, refresh);
  addEventListener('screenchange', refresh);
  document.addEventListener('visibilitychange', refresh);
  setInterval(poll, pollMilliseconds);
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

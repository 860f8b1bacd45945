// Calls a player to their match, who may have looked away while they waited.

const mark = '▶ Your match · ';

/** @param {import('../main.js').App} app */
export function callToMatches({ session, sound }) {
  const unmark = () => (document.title = document.title.replace(mark, ''));
  session.on('Joined', ({ tournament, seat }) => {
    if (!tournament || !seat) return;
    [523, 659, 784].forEach((from, i) => sound.tone({ from, seconds: 0.25, delay: i * 0.15, wave: 'triangle', alert: true }));
    if (document.hidden) document.title = mark + unmark();
  });
  session.on('Left', unmark);
  document.addEventListener('visibilitychange', unmark);
}

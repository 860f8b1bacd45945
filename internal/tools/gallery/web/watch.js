// Leaving a replay leads back to the table, since there is no lobby here.

let left = false;

addEventListener('screenchange', () => {
  if (left || new URLSearchParams(location.search).has('replay')) return;
  left = true;
  // Going back keeps the place in the list of rounds.
  if (document.referrer.startsWith(`${location.origin}/`) && history.length > 1) history.back();
  else location.replace('./');
});

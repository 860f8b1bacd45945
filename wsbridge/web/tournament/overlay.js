// Shows an organiser the bracket and its orders over a match, which they keep their seat in.

import { byId, onClick, onClose } from '../ui/dom.js';

export function bindBracketDialog() {
  const dialog = byId('bracket', HTMLDialogElement);
  const [actions, stages, chart] = ['tournament-actions', 'tournament-stages', 'chart'].map((id) => byId(id));
  onClick('menu-bracket', () => {
    byId('menu', HTMLDialogElement).close();
    byId('match').focus(); // the dialog gives the focus back to it
    dialog.append(actions, stages, chart);
    dialog.showModal();
  });
  onClose(dialog, () => {
    byId('tournament-invite').before(actions);
    byId('tournament').append(stages, chart);
  });
}

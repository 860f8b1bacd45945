// The settings dialog, which opens from any page and from the match.

import { choices, settingNames } from '../settings.js';
import { byId, make, onClick } from '../ui/dom.js';
import { radio } from '../ui/widgets.js';

/** @param {import('../main.js').App} app */
export function bindSettingsDialog({ session, settings }) {
  for (const name of settingNames) {
    const { title, values } = choices[name];
    const options = Object.entries(values).map(([value, label]) => radio(name, value, label, false));
    const group = make('fieldset', { className: 'choice', ariaLabel: title }, ...options);
    group.addEventListener('change', ({ target }) => target instanceof HTMLInputElement && settings.set(name, target.value));
    byId('settings-choices').append(make('span', { className: 'label', ariaHidden: 'true' }, title), group);
    settings.watch(() => {
      for (const input of group.querySelectorAll('input')) input.checked = input.value === settings.get(name);
    });
  }
  session.on('Welcome', ({ rtc }) => {
    byId('transport-in-use').textContent = `Connected by ${session.line.connection?.name}.${rtc ? '' : ' This server has WebRTC turned off.'}`;
  });
  onClick('open-settings', () => byId('settings', HTMLDialogElement).showModal());
}

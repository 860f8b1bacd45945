// Shows what the game asks of the player: choices as buttons, or a line to type.

import { controlAt } from '../input/keyboard.js';
import { byId, fill, isolated, make, onSubmit, setText } from '../ui/dom.js';
import { announce } from './cues.js';
import { onlyAsks } from './moment.js';

/** @import { Moment } from './moment.js' */

const numbered = 9;
const urgentSeconds = 5;

/** @type {Record<string, number | undefined>} */
const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class QuestionPanel {
  #panel = byId('turn');
  #choices = byId('turn-choices');
  #line = byId('turn-line', HTMLInputElement);
  /** @type {Moment | null} */
  #moment = null;
  /** Tells one question from the next. */
  #key = '';
  #app;
  #controls;

  /**
   * @param {import('../main.js').App} app
   * @param {import('../input/controls.js').Controls} controls
   */
  constructor(app, controls) {
    this.#app = app;
    this.#controls = controls;
    onSubmit('turn-form', () => this.#line.value.trim() && this.#send({ line: this.#line.value }));
    byId('surface').addEventListener('click', (event) => event.detail < 2 && !controls.trigger && this.#pickLabel(event));
    // It captures, to come before the keys that steer and the shortcuts.
    addEventListener('keydown', (event) => !byId('match').hidden && this.#takes(event) && event.stopPropagation(), true);
  }

  /** @param {Moment | null} moment */
  show(moment) {
    this.#moment = moment;
    const question = moment?.state.question;
    const screen = byId('match');
    // The space is kept from then on, so that the board does not jump at each turn.
    screen.classList.toggle('asks', !!moment?.own && (!!question || screen.classList.contains('asks') || onlyAsks(moment.joined)));
    const key = question ? JSON.stringify([moment.joined.room, moment.state.round, question.id]) : '';
    if (key === this.#key) return;
    this.#key = key;
    if (this.#panel.contains(document.activeElement)) screen.focus();
    this.#panel.hidden = !question;
    if (!question) return;

    const typed = question.choices.length === 0;
    setText(byId('turn-text'), question.text);
    fill(this.#choices, question.choices.map((text, choice) => this.#button(text, choice)));
    byId('turn-form').hidden = !typed;
    this.#line.value = '';
    if (typed && !isBusy()) this.#line.focus();
    if (typed || moment.state.still) this.#controls.releaseHeld();
    announce([question.text, ...question.choices.map((text, i) => (i < numbered ? `${i + 1}: ${text}` : text))].join('. '));
    if (moment.state.still) this.#app.sound.tone({ from: 587, seconds: 0.15, gain: 0.1 });
  }

  /** @param {Moment} moment */
  drawClock({ turnSeconds }) {
    setText(byId('turn-clock'), turnSeconds > 0 ? `${turnSeconds} s` : '');
    byId('turn-clock').classList.toggle('urgent', turnSeconds <= urgentSeconds);
  }

  /**
   * @param {string} text
   * @param {number} choice
   */
  #button(text, choice) {
    const button = make('button', { onclick: () => this.#send({ choice }) }, isolated(text));
    if (choice < numbered) {
      button.prepend(make('kbd', { ariaHidden: 'true' }, String(choice + 1)));
      button.ariaKeyShortcuts = String(choice + 1);
    }
    return button;
  }

  /**
   * A label that reads the same as a choice, such as a card in the hand, stands for it.
   * @param {MouseEvent} event
   */
  #pickLabel({ x, y }) {
    const label = [...document.querySelectorAll('#stage .label')].find((each) => {
      const { left, right, top, bottom, height } = each.getBoundingClientRect();
      return x > left - height / 2 && x < right + height / 2 && y > top - height && y < bottom + height;
    });
    const choice = this.#moment?.state.question?.choices.indexOf(label?.textContent ?? '') ?? -1;
    if (choice >= 0) this.#send({ choice });
  }

  /** @param {{choice?: number, line?: string}} answer */
  #send(answer) {
    const question = this.#moment?.state.question;
    if (question) this.#app.session.send('Answer', { question: question.id, ...answer });
  }

  /** @param {KeyboardEvent} event */
  #takes(event) {
    const state = this.#moment?.state;
    if (!state?.question || isBusy() || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (state.question.choices.length === 0) {
      const leaves = event.key === 'Escape' || event.key === 'Tab' || (event.key === 'Enter' && !this.#line.value.trim());
      if (!leaves) this.#line.focus();
      return !leaves;
    }
    if (!state.still && controlAt(this.#controls, event.code)) return false;
    const buttons = [...this.#choices.querySelectorAll('button')];
    const step = steps[event.key];
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
    if (step) buttons.at(Math.max(buttons.findIndex((button) => button === document.activeElement) + step, -1) % buttons.length)?.focus();
    else if (digit && !event.repeat) buttons[Number(digit) - 1]?.click();
    else return false;
    event.preventDefault();
    return true;
  }
}

function isBusy() {
  return document.querySelector('dialog[open], #chat.open') !== null;
}

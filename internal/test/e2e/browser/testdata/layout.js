// Finds what is covered, cut off or printed over something else, in the page as it is now.

{
  const controls = 'a[href], button, input, select';
  // These hide whatever is behind them.
  const solids = '#match > .panel, #replay, #top, #health, .stick i, #connection';
  // The game's own picture, and text for screen readers.
  const ignored = '.host, .unseen, option';
  // These lie over the text for a short while, and so must only be whole and leave the controls in reach.
  const notices = '#connection, #connection *, body > #meet *, #toast *';
  // These are opened over the rest, on request.
  const overlays = ['#question[open]', 'dialog[open]', '#match #chat.open'];
  const slack = 2;

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const nameOf = (element) => `#${element.closest('[id]')?.id}${element.id ? '' : ` ${element.localName}`} "${element.textContent.trim().replace(/\s+/g, ' ').slice(0, 24)}"`;
  const meet = (a, b) => ({ left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) });
  const hasArea = ({ left, top, right, bottom }) => right - left > slack && bottom - top > slack;
  const axes = [['overflowX', 'left', 'right'], ['overflowY', 'top', 'bottom']];

  function* outwardsFrom(element) {
    for (let each = element; each && each !== document.body; each = each.parentElement) {
      const style = getComputedStyle(each);
      if (style.display !== 'contents' && style.display !== 'inline') yield [each, style];
      if (style.position === 'fixed') return;
    }
  }

  /** The part of a box that the elements around it let through, at their present scroll positions. */
  function visiblePart(box, holder) {
    for (const [element, style] of outwardsFrom(holder)) {
      if (style.overflowX !== 'visible') box = meet(box, element.getBoundingClientRect());
    }
    return box;
  }

  /** What cuts a box off for good: scrolling brings a box into reach, and an ellipsis owns up to the cut. */
  function cutter(box, holder, safe, isText) {
    for (const [overflow, start, end] of axes) {
      let [from, to, scrolls] = [box[start], box[end], overflow === 'overflowY'];
      for (const [element, style] of outwardsFrom(holder)) {
        const around = element.getBoundingClientRect();
        if (style.position === 'fixed') scrolls = false;
        if (/auto|scroll/.test(style[overflow]) && around[end] - around[start] < Math.min(to - from, 24) - slack) return nameOf(element);
        if (/auto|scroll/.test(style[overflow]) || (isText && style.textOverflow === 'ellipsis')) [from, to] = [around[start], around[end]];
        else if ((style[overflow] !== 'visible' || element.matches('button')) && (from < around[start] - slack || to > around[end] + slack)) return nameOf(element);
      }
      if (!scrolls && (from < safe[start] - slack || to > safe[end] + slack)) return 'the screen';
    }
  }

  /** Each line of text, without the space that a font leaves above and below its letters. */
  function lines(root) {
    const found = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const element = node.parentElement;
      if (!node.data.trim() || !isShown(element) || element.closest(ignored)) continue;
      const range = new Range();
      range.selectNode(node);
      for (const { left, top, right, bottom, height } of range.getClientRects()) {
        found.push({ element, text: node.data, box: { left, right, top: top + height / 8, bottom: bottom - height / 8 } });
      }
    }
    return found;
  }

  /** What a press would meet in place of a control, once it has been scrolled to. */
  function coverOf(control) {
    control.scrollIntoView({ block: 'center', inline: 'nearest' });
    const { left, top, right, bottom } = visiblePart(control.getClientRects()[0], control.parentElement);
    for (const [x, y] of [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]]) {
      const hit = document.elementFromPoint(left + x * (right - left), top + y * (bottom - top));
      if (!control.contains(hit)) return hit ? nameOf(hit) : 'nothing that can be reached';
    }
  }

  /**
   * @param {{left: number, top: number, right: number, bottom: number}} safe The screen, less its notch and home bar.
   * @param {string} verbatim A pattern for players' text, which a browser must not translate.
   */
  globalThis.layoutFaults = (safe, verbatim) => {
    const root = overlays.map((selector) => document.querySelector(selector)).find(Boolean) ?? document.body;
    const faults = new Set();
    if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.add('the page scrolls sideways');
    if (root.localName === 'dialog' && root.scrollWidth > root.clientWidth) faults.add('the dialog scrolls sideways');
    const texts = lines(root);
    const pressable = all(controls, root).filter((control) => control.checkVisibility());
    const boxes = [...pressable, ...all(solids, root).filter(isShown)].flatMap((element) => [...element.getClientRects()].map((box) => ({ element, box })));

    for (const { element, box, text } of [...texts, ...boxes]) {
      const holder = text ? element : element.parentElement;
      // A match's chat runs out at the top, and a list for which there is no room drops whole rows.
      const givesWay = element.closest('#match #chat-log') || (element.closest('#feed, #preview-scores') && !hasArea(visiblePart(box, holder)));
      const cut = !(text && givesWay) && cutter(box, holder, safe, Boolean(text));
      if (cut) faults.add(`${nameOf(element)} is cut off by ${cut}`);
      if (text?.match(verbatim) && element.translate) faults.add(`${nameOf(element)} may be translated`);
    }

    const seen = [...texts, ...boxes].filter(({ element }) => !element.matches(notices)).map(({ element, box, text }) => ({ element, text, box: visiblePart(box, text ? element : element.parentElement) }));
    const holds = (a, b) => (a.text ? a.element === b.element : a.element.contains(b.element));
    const isLabel = (a, b) => a.element.matches('.choice input') && a.element.parentElement.contains(b.element);
    seen.forEach((a, i) => {
      for (const b of seen.slice(i + 1)) {
        if (hasArea(meet(a.box, b.box)) && !holds(a, b) && !holds(b, a) && !isLabel(b, a)) faults.add(`${nameOf(a.element)} overlaps ${nameOf(b.element)}`);
      }
    });

    const scrolled = [document.documentElement, ...all('*', document.body)].map((element) => [element, element.scrollLeft, element.scrollTop]);
    for (const control of pressable) {
      const cover = coverOf(control);
      if (cover) faults.add(`${nameOf(control)} is covered by ${cover}`);
    }
    for (const [element, left, top] of scrolled) if (element.scrollLeft !== left || element.scrollTop !== top) element.scrollTo(left, top);
    return [...faults];
  };

  /** Whether each screen, dialog and panel of a match is on show, by its ID. */
  globalThis.screensShown = () => Object.fromEntries(all('main, dialog, #match > section').map((each) => [each.id, each.checkVisibility()]));
}

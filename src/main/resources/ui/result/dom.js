// The one way that elements are made. Children become text nodes, so no value is ever read as HTML.

const SVG = 'http://www.w3.org/2000/svg';
const SHAPES = ['svg', 'path'];

/**
 * @param tag an element's name, with any classes: `p.muted`
 * @param attributes `onclick` and the like are listeners; false, null and undefined are left out
 * @param children nodes, text, or arrays of them; false, null and undefined are left out
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split('.');
  const element = SHAPES.includes(name) ? document.createElementNS(SVG, name) : document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith('on')) element.addEventListener(key.slice(2), value);
    else if (isShown(value)) element.setAttribute(key, value === true ? '' : value);
  }
  return fill(element, children);
}

/** Replaces the element's children, taking them as `el` does. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

/** A button that submits no form. */
export function button(text, onclick, attributes = {}) {
  return el('button', { type: 'button', ...attributes, onclick }, text);
}

/** A row of buttons of which one is pressed. */
export function switcher(label, choices, chosen, onChoose) {
  const buttons = choices.map((each) => button(each, () => choose(each), { 'aria-pressed': String(each === chosen) }));
  function choose(choice) {
    buttons.forEach((each, index) => each.setAttribute('aria-pressed', String(choices[index] === choice)));
    onChoose(choice);
  }
  return el('div.switcher', { role: 'group', 'aria-label': label }, buttons);
}

export function searchBox(tag, label, oninput) {
  return el(tag, { type: 'search', placeholder: label, 'aria-label': label, oninput });
}

/** @param choices each a text, or a pair of a value and the words to show for it */
export function select(attributes, choices, chosen) {
  const options = choices
    .map((choice) => (Array.isArray(choice) ? choice : [choice, choice]))
    .map(([value, words]) => el('option', { value, selected: value === chosen }, words));
  return el('select', attributes, options);
}

/** A small table that needs no sorting. On a narrow screen, each value stands under its own heading. */
export function plainTable(headings, rows) {
  const head = headings.map((heading) => el('th', { scope: 'col' }, heading));
  const line = (cells) =>
    el(
      'tr',
      {},
      cells.map((cell, index) => el('td', { 'data-heading': headings[index] }, cell)),
    );
  const table = el('table', {}, el('thead', {}, el('tr', {}, head)), el('tbody', {}, rows.map(line)));
  return el('div.plain-table', { tabindex: 0 }, table);
}

/** @param tone `info`, `warning` or `error` */
export function notice(tone, title, ...body) {
  const role = tone === 'error' ? 'alert' : 'status';
  return el(`div.notice.${tone}`, { role }, title && el('strong', {}, title), body);
}

export function warned(warnings = []) {
  return warnings.map((warning) => notice('warning', null, warning));
}

/** @param pairs each a name and what stands beside it */
export function pairList(pairs) {
  return el('dl.facts', {}, pairs.map(([name, value]) => [el('dt', {}, name), el('dd', {}, value)]));
}

/** Like `join`, for nodes. */
export function joined(parts, separator) {
  return parts.map((part, index) => [index > 0 && separator, part]);
}

/** What stands in a place that has nothing to show. */
export function blank(title, ...advice) {
  return el('div.blank', { role: 'status' }, el('strong', {}, title), el('p', {}, advice));
}

export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function isShown(value) {
  return value !== false && value !== null && value !== undefined;
}

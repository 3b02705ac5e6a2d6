// Parts that several pages share.
import { blank, el, fill, notice, searchBox } from '../result/dom.js';

export function page(...parts) {
  return el('div.page.stack', {}, parts);
}

export function crumbs(...steps) {
  return el('nav.crumbs', { 'aria-label': 'Way back' }, steps);
}

export function warned(warnings = []) {
  return warnings.map((warning) => notice('warning', null, warning));
}

export function heading(title, ...lead) {
  return el('header.heading', {}, el('h1', { tabindex: -1 }, title), el('p', {}, lead));
}

export function card(title, ...body) {
  return el('section.card.stack', { 'aria-label': title }, el('h2', {}, title), body);
}

/** @param links each `{ href, title, text, badge }` */
export function tiles(links) {
  const tile = ({ href, onclick, title, text, badge }) =>
    el('a.tile', { href, onclick }, el('span', {}, el('strong', {}, title), badge), text && el('small', {}, text));
  return el('div.tiles', {}, links.map(tile));
}

/** Tiles under a box that narrows them by any of their words. */
export function searchableTiles(noun, links) {
  if (links.length === 0) return blank(`No ${noun}`, 'There are none here, or none that you may see.');
  const found = el('div', {}, tiles(links));
  function oninput({ target }) {
    const matching = links.filter(({ title, text, badge }) =>
      [title, text, badge?.textContent].join(' ').toLowerCase().includes(target.value.trim().toLowerCase()),
    );
    fill(found, matching.length > 0 ? tiles(matching) : blank(`No ${noun} match`));
  }
  return [searchBox('input.find', `Find ${noun}`, oninput), found];
}

// Parts that several pages share.
import { blank, el, fill, searchBox, switcher } from '../result/dom.js';

export function page(...parts) {
  return el('div.page.stack', {}, parts);
}

export function crumbs(...steps) {
  return el('nav.crumbs', { 'aria-label': 'Way back' }, steps);
}

export function heading(title, ...lead) {
  return el('header.heading', {}, el('h1', { tabindex: -1 }, title), el('p', {}, lead));
}

export function card(title, ...body) {
  return el('section.card.stack', { 'aria-label': title }, el('h2', {}, title), body);
}

export function labelled(title, field) {
  return el('label.labelled', {}, title, field);
}

/** @param links each `{ href, title, current }` */
export function tabs(label, links, ...more) {
  const tab = ({ href, title, current }) => el('a', { href, 'aria-current': current && 'page' }, title);
  return el('nav.tabs', { 'aria-label': label }, links.map(tab), more);
}

/** @param addressOn gives the address of this page on another system */
export function systemSwitcher({ systems }, system, addressOn) {
  const goTo = (other) => (location.hash = addressOn(other));
  return systems.length > 1 && el('div', {}, switcher('System', systems, system, goTo));
}

/** Why a page cannot be shown, or null. A page that can be shown makes its system the one that the next page uses. */
export function obstacle(session, system, tools) {
  const missing = tools.filter((name) => !session.main.tool(name));
  if (missing.length > 0) return blank('Not available', `This needs a tool that is not offered to you: ${missing[0]}.`);
  if (!session.systems.includes(system)) return blank('No such system', `You can use: ${session.systems.join(', ')}.`);
  session.system = system;
  return null;
}

/** @param links each `{ href, title, text, badge }` */
export function tiles(links) {
  const tile = ({ href, onclick, title, text, badge }) =>
    el('a.tile', { href, onclick }, el('span', {}, el('strong', {}, title), badge), text && el('small', {}, text));
  return el('div.tiles', {}, links.map(tile));
}

export function matching(links, words) {
  const wanted = words.trim().toLowerCase();
  return links.filter(({ title, text, badge }) =>
    [title, text, badge?.textContent].join(' ').toLowerCase().includes(wanted),
  );
}

export function noTiles(noun, isFiltered) {
  if (isFiltered) return blank(`No ${noun} match`);
  return blank(`No ${noun}`, 'There are none here, or none that you may see.');
}

/** A whole list as tiles, under a box that narrows them by any of their words. */
export function searchableTiles(noun, links) {
  if (links.length === 0) return noTiles(noun, false);
  const found = el('div', {}, tiles(links));
  function oninput({ target }) {
    const kept = matching(links, target.value);
    fill(found, kept.length > 0 ? tiles(kept) : noTiles(noun, true));
  }
  return [searchBox('input.find', `Filter ${noun}`, oninput), found];
}

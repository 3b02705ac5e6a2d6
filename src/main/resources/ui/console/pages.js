// The pages, by the first part of their address, and the menu that leads to them.
import { el } from '../result/dom.js';
import { dataPage } from './data.js';
import { overviewPage } from './overview.js';
import { currentRoute, href } from './routes.js';
import { toolsPage } from './tools.js';

/** Each page is made from the session and the further parts of its address. */
const PAGES = [
  { name: '', title: 'Overview', make: overviewPage },
  { name: 'data', title: 'Data', make: dataPage },
  { name: 'tools', title: 'Tools', make: toolsPage },
];

/** @returns the `menu` and the `page` for the current address */
export function currentPage(session) {
  const [wanted, ...rest] = currentRoute();
  const current = PAGES.find(({ name }) => name === wanted) ?? PAGES[0];
  const links = PAGES.map(({ name, title }) =>
    el('a', { href: href(name), 'aria-current': name === current.name && 'page' }, title),
  );
  return { page: current.make(session, ...rest), menu: el('nav', { 'aria-label': 'Pages' }, links) };
}

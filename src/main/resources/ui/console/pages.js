// The pages, by the first part of their address, and the menu that leads to them.
import { el } from '../result/dom.js';
import { dataPage } from './data/page.js';
import { metricsPage } from './metrics/page.js';
import { overviewPage } from './overview.js';
import { currentQuery, currentRoute, href } from './routes.js';
import { searchForm, searchPage } from './search.js';
import { sqlPage } from './sql/page.js';
import { QUERY_TOOLS } from './sql/sheets.js';
import { toolsPage } from './tools.js';

/**
 * Each page is made from the session and the further parts of its address. The menu has those with a title, for a
 * caller who has any one of their tools.
 */
const PAGES = [
  { name: '', title: 'Overview', make: overviewPage },
  { name: 'data', title: 'Data', make: dataPage, tools: ['list_tables'] },
  { name: 'sql', title: 'SQL', make: sqlPage, tools: QUERY_TOOLS },
  { name: 'metrics', title: 'Metrics', make: metricsPage, tools: ['query_metrics'] },
  { name: 'tools', title: 'Tools', make: toolsPage },
  { name: 'find', make: searchPage },
];

/** @returns the `menu` and the `page` for the current address */
export function currentPage(session) {
  const [wanted, ...rest] = currentRoute();
  const current = PAGES.find(({ name }) => name === wanted) ?? PAGES[0];
  const links = PAGES.filter(({ title, tools }) => title && (tools?.some(session.main.tool) ?? true)).map(
    ({ name, title }) => el('a', { href: href(name), 'aria-current': name === current.name && 'page' }, title),
  );
  return {
    page: current.make(session, ...rest.map((part) => part || undefined)),
    menu: [el('nav', { 'aria-label': 'Pages' }, links), searchForm(session, currentQuery().q)],
  };
}

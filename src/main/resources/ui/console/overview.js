// The first page: something to try, the systems, how to connect, and the caller's rights.
import { el } from '../result/dom.js';
import { connectCard } from './connect.js';
import { examples } from './examples.js';
import { card, heading, page, tiles } from './layout.js';
import { rightsCard } from './rights.js';
import { systemsCard } from './systems.js';

export function overviewPage(session) {
  const { instructions, version } = session.main;
  // Either card's call can be the first to find a system up or down, so each renews the other.
  const systems = systemsCard(session, () => rights.renew());
  const rights = rightsCard(session, () => systems.renew());
  const told = instructions && card('What agents are told', el('p.instructions', {}, instructions));
  return page(
    heading('Db2 for i, as your agent sees it', 'This console calls the same tools as an agent, with the same rights.'),
    el('section.examples', { 'aria-label': 'Things to try' }, tiles(examples(session))),
    el(
      'div.columns',
      {},
      el('div.stack', {}, connectCard(session), told),
      el('div.stack', {}, systems.element, rights.element),
    ),
    el('footer.muted', {}, `db2i-mcp ${version}`),
  );
}

// The first page: something to try, the systems, how to connect, and the caller's rights.
import { el } from '../result/dom.js';
import { connectCard } from './connect.js';
import { examples } from './examples.js';
import { card, heading, page, tiles } from './layout.js';
import { rightsCard } from './rights.js';
import { systemsCard } from './systems.js';

export function overviewPage(session) {
  const { instructions, version } = session.main;
  const told = instructions && card('What agents are told', el('p.instructions', {}, instructions));
  return page(
    heading('Db2 for i, as your agent sees it', 'This console calls the same tools as an agent, with the same rights.'),
    el('section.examples', { 'aria-label': 'Things to try' }, tiles(examples(session))),
    el(
      'div.columns',
      {},
      el('div.stack', {}, connectCard(session), told),
      el('div.stack', {}, systemsCard(session), rightsCard(session)),
    ),
    el('footer.muted', {}, `db2i-mcp ${version}`),
  );
}

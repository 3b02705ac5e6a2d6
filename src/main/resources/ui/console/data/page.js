// The browser of libraries and their tables.
import { el } from '../../result/dom.js';
import { crumbs, heading, obstacle, page, searchableTiles, systemSwitcher } from '../layout.js';
import { ask, loading } from '../loading.js';
import { dataHref, split, tableTile, unspelled } from '../names.js';
import { href } from '../routes.js';
import { readerOf } from '../session.js';
import { listing } from './listing.js';
import { tablePage } from './table.js';

export function dataPage(session, system = session.system, schema, table, tab) {
  if (table) return tablePage(session, system, schema, table, tab);
  if (schema) {
    return page(
      crumbs(el('a', { href: dataHref(system) }, `Libraries of ${system}`)),
      heading(unspelled(schema)),
      obstacle(session, system, ['list_tables']) ?? tables(session, system, schema),
    );
  }
  return page(
    heading('Libraries', `What you may read on ${system}.`),
    systemSwitcher(session, system, (other) => href('data', other)),
    // IBM's vocabulary has a list_schemas too, of another shape, but no list_tables.
    obstacle(session, system, ['list_tables', 'list_schemas']) ?? [
      libraries(session, system),
      session.main.tool('get_business_context') && loading(() => businessContext(session.main, system)),
    ],
  );
}

function libraries(session, system) {
  const read = readerOf(session, system);
  const linkOf = ({ schema_name: title, system_schema_name: systemName, schema_text: text }) => ({
    href: dataHref(system, title),
    title,
    text: [systemName !== title && systemName, text].filter(Boolean).join(' · '),
  });
  return listing('libraries', (part) => read('list_schemas', part), linkOf);
}

async function businessContext(endpoint, system) {
  const { data } = await ask(endpoint, 'get_business_context');
  const links = data.map(({ table, entity, description }) => ({
    href: dataHref(system, ...split(table)),
    title: table,
    text: description,
    badge: entity && el('span.badge.info', {}, entity),
  }));
  return links.length > 0 && [el('h2.section', {}, 'Business context'), searchableTiles('business terms', links)];
}

/** @param schema as the address has it */
function tables(session, system, schema) {
  const read = readerOf(session, system);
  // list_tables matches names alone, and search_tables wants more than wildcards.
  const searches = (filter = '') => /[^*%_]/.test(filter) && session.main.tool('search_tables');
  const list = (part) => read(searches(part.filter) ? 'search_tables' : 'list_tables', { schema, ...part });
  return listing('tables', list, (row) => tableTile(system, unspelled(schema), row));
}

// The browser of libraries and tables, built on list_schemas and list_tables.
import { blank, el, switcher } from '../result/dom.js';
import { crumbs, heading, page, searchableTiles, warned } from './layout.js';
import { ask, loading } from './loading.js';
import { href } from './routes.js';
import { onSystem } from './session.js';
import { tableDetails } from './table-details.js';

const NEEDED = ['list_schemas', 'list_tables', 'describe_table'];
const TABLE_TYPES = {
  T: 'table',
  P: 'physical file',
  V: 'view',
  L: 'logical file',
  A: 'alias',
  M: 'materialized query',
};

export function dataPage(session, system = session.systems[0], schema, table) {
  const { main, systems } = session;
  const needed = NEEDED[[schema, table].filter(Boolean).length];
  const read = (tool, args) => ask(main, tool, { ...args, ...onSystem(session, system) });

  function content() {
    // IBM's vocabulary has a list_schemas too, of another shape.
    if (!main.tool(needed) || !main.tool('list_tables')) {
      return blank(
        'The browser is not available',
        `It needs the tools ${NEEDED.join(', ')}, which are not all offered to you.`,
      );
    }
    if (!systems.includes(system)) return blank('No such system', `You can use: ${systems.join(', ')}.`);
    if (table) return loading(() => tableDetails(session, read, { system, schema, table }));
    if (schema) return loading(() => tables(read, system, schema));
    return [
      loading(() => libraries(read, system)),
      main.tool('get_business_context') && loading(() => businessContext(main, system)),
    ];
  }

  const link = (text, ...route) => el('a', { href: href('data', system, ...route) }, text);
  if (schema) {
    const wayBack = crumbs(link(`Libraries of ${system}`), table && link(schema, schema));
    return page(wayBack, heading(table ?? schema), content());
  }
  const goTo = (other) => (location.hash = href('data', other));
  return page(
    heading('Libraries', `What you may read on ${system}.`),
    systems.length > 1 && el('div', {}, switcher('System', systems, system, goTo)),
    content(),
  );
}

async function libraries(read, system) {
  const { data, warnings } = await read('list_schemas');
  const links = data.map(({ schema_name: title, schema_text: text }) => ({
    href: href('data', system, title),
    title,
    text,
  }));
  return [warned(warnings), searchableTiles('libraries', links)];
}

async function businessContext(endpoint, system) {
  const { data } = await ask(endpoint, 'get_business_context');
  const links = data.map(({ table, entity, description }) => ({
    href: href('data', system, ...table.split('.')),
    title: table,
    text: description,
    badge: entity && el('span.badge.info', {}, entity),
  }));
  return links.length > 0 && [el('h2.section', {}, 'Business context'), searchableTiles('business terms', links)];
}

async function tables(read, system, schema) {
  const { data, warnings } = await read('list_tables', { schema });
  const links = data.map((table) => ({
    href: href('data', system, schema, table.table_name),
    title: table.table_name,
    text: table.business_description ?? table.table_text,
    badge: el('span.badge', {}, TABLE_TYPES[table.table_type] ?? table.table_type),
  }));
  return [warned(warnings), searchableTiles('tables', links)];
}

// What uses a table.
import { el, plainTable } from '../../result/dom.js';
import { card, warned } from '../layout.js';
import { loading } from '../loading.js';
import { tableLink } from '../names.js';

const HAS_A_PAGE = /VIEW|LOGICAL FILE|ALIAS|TABLE|FOREIGN KEY/;

export function usesTab(subject) {
  return card(
    'Database objects that depend on it',
    loading(() => dependents(subject)),
  );
}

async function dependents({ system, read, args }) {
  const { data, warnings } = await read('get_related_objects', args);
  const lines = data.map(({ sql_object_type: type, schema_name: schema, sql_name: name, object_text: text }) => [
    HAS_A_PAGE.test(type) ? tableLink(system, schema, name) : `${schema}.${name}`,
    type.toLowerCase(),
    text,
  ]);
  return [
    warned(warnings),
    lines.length > 0 ? plainTable(['Object', 'Type', 'Text'], lines) : el('p', {}, 'None that you may see.'),
    el('p.muted', {}, 'Programs and queries that use it are not in this list.'),
  ];
}

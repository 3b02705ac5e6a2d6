// One table: what it means, its columns, and how it joins to others.
import { blank, el, notice } from '../result/dom.js';
import { facts } from '../result/facts.js';
import { card, tiles } from './layout.js';
import { href } from './routes.js';
import { onSystem } from './session.js';
import { runLink } from './tools.js';

const PREVIEW_ROWS = 100;
const SIZED_TYPES = /CHAR|GRAPHIC|VARG|BIN|LOB/;

/** @param read calls a tool on the table's system */
export async function tableDetails(session, read, { system, schema, table }) {
  const described = await read('describe_table', { schema, table });
  const { data, business_description: meaning, filters = [], relations = [] } = described;
  if (data.length === 0) return blank('No such table', `${schema} has no table ${table} that you may see.`);
  const query = session.main.tool('execute_query');
  const preview = { sql: `SELECT * FROM ${sqlName(schema)}.${sqlName(table)}`, limit: PREVIEW_ROWS };
  const showRows = query && runLink(session, query.name, { ...preview, ...onSystem(session, system) });
  return [
    el('div.line', {}, el('p.muted', {}, meaning), showRows && el('a.button.primary', showRows, 'Show rows')),
    filters.map(({ sql, reason }) =>
      notice('info', 'Usual filter', el('p', {}, el('code', {}, sql), reason && ` — ${reason}`)),
    ),
    card('Columns', el('ul.column-list', {}, data.map(columnLine))),
    relations.length > 0 && [
      el('h2.section', {}, 'Related tables'),
      tiles(relations.map((relation) => relationTile(system, relation))),
    ],
  ];
}

function columnLine(column) {
  const { column_name: name, system_column_name: shortName, column_text: text, business_description: meaning } = column;
  const codes = Object.entries(column.codes ?? {}).map(([code, label]) => `${code || 'blank'} = ${label}`);
  const small = (words) => el('small', {}, words);
  const cells = [
    [el('strong', {}, name), shortName !== name && small(shortName)],
    [
      el('code', {}, typeOf(column)),
      column.date && small(`date as ${column.date.format}`),
      column.is_nullable === 'Y' && small('may be null'),
    ],
    [meaning ?? text, meaning && text !== meaning && small(text), codes.length > 0 && facts(codes)],
  ].map((parts) => el('span', {}, parts));
  return el('li', {}, cells);
}

function typeOf({ data_type: type, length, numeric_scale: scale }) {
  if (type === 'DECIMAL' || type === 'NUMERIC') return `${type}(${length}, ${scale})`;
  return SIZED_TYPES.test(type) ? `${type}(${length})` : type;
}

function relationTile(system, { table, join, cardinality, description }) {
  const condition = Object.entries(join)
    .map(([local, remote]) => `${local} = ${remote}`)
    .join(' and ');
  return {
    href: href('data', system, ...table.split('.')),
    title: table,
    text: description ? `${condition}. ${description}` : condition,
    badge: cardinality && el('span.badge', {}, cardinality),
  };
}

/** Always delimited, since a name such as ORDER is a keyword too. */
function sqlName(name) {
  return `"${name.replaceAll('"', '""')}"`;
}

// A table's keys, constraints, indexes and members.
import { el, plainTable, warned } from '../../result/dom.js';
import { facts } from '../../result/facts.js';
import { card } from '../layout.js';
import { loading } from '../loading.js';
import { tableLink } from '../names.js';

const UNIQUENESS = { D: 'no', U: 'yes', V: 'where not null', E: 'no (encoded vector)' };
const INDEX_TYPES = { INDEX: 'index', LOGICAL: 'logical file', PHYSICAL: "the file's own key" };

export function keysTab(subject) {
  const { key, unique_keys: uniqueKeys, members } = subject.described;
  const others = uniqueKeys && { 'Also unique': uniqueKeys.map((columns) => columns.join(', ')) };
  return [
    card('Key', key ? facts({ Columns: key.join(', '), ...others }) : none('No key is known.')),
    members && card('Members', memberList(members)),
    subject.offers('get_table_constraints') &&
      card(
        'Constraints',
        loading(() => constraintList(subject)),
      ),
    subject.offers('list_indexes') &&
      card(
        'Indexes and logical files',
        loading(() => indexList(subject)),
      ),
  ];
}

/**
 * @param rows of get_table_constraints, which gives one for each column
 * @returns each constraint's `name`, `type`, `columns`, `check`, and for a foreign key its `parentColumns` and, if the
 *   caller may see it, the `parent` as a library and a table
 */
export function constraintsOf(rows) {
  return [...Map.groupBy(rows, (row) => row.constraint_name)].map(([name, parts]) => {
    const [{ constraint_type: type, referenced_table_schema: schema, referenced_table_name: table, ...first }] = parts;
    return {
      name,
      type,
      columns: parts.map((part) => part.column_name),
      check: first.check_clause,
      parent: schema && table ? [schema, table] : null,
      parentColumns: parts.map((part) => part.referenced_column_name),
    };
  });
}

function memberList(members) {
  const lines = members.map(({ name, rows }) => [name, rows?.toLocaleString('en') ?? 'not shown']);
  const advice = 'A query reads only the member that was added first. An alias can name another.';
  return [el('p.muted', {}, advice), plainTable(['Member', 'Rows'], lines)];
}

async function constraintList({ system, read, args }) {
  const { data, warnings } = await read('get_table_constraints', args);
  const lines = constraintsOf(data).map(({ name, type, columns, check, parent, parentColumns }) => [
    name,
    type.toLowerCase(),
    check ? el('code', {}, check) : columns.join(', '),
    parent && [tableLink(system, ...parent), ` (${parentColumns.join(', ')})`],
  ]);
  return [warned(warnings), tableOrNone(['Name', 'Type', 'Columns or condition', 'Refers to'], lines)];
}

async function indexList({ system, read, args }) {
  const { data, warnings } = await read('list_indexes', args);
  const lines = data.map(({ index_schema: schema, index_name: name, index_type: type, ...index }) => [
    type === 'LOGICAL' ? tableLink(system, schema, name) : `${schema}.${name}`,
    [INDEX_TYPES[type] ?? type, ' ', index.select_omit && el('span.badge.warning', {}, 'omits rows')],
    index.key_columns.join(', '),
    UNIQUENESS[index.is_unique] ?? index.is_unique,
    index.index_text,
  ]);
  return [warned(warnings), tableOrNone(['Name', 'Type', 'Key', 'Unique', 'Text'], lines)];
}

function tableOrNone(headings, lines) {
  return lines.length > 0 ? plainTable(headings, lines) : none('None that you may see.');
}

function none(words) {
  return el('p.muted', {}, words);
}

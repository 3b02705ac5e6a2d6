// What uses a table: from where_used, or for a caller without it, only what the catalog knows.
import { el, notice, plainTable, select, warned } from '../../result/dom.js';
import { callForm } from '../calls.js';
import { card, labelled } from '../layout.js';
import { loading } from '../loading.js';
import { spelled, tableLink } from '../names.js';
import { currentQuery, goTo, withQuery } from '../routes.js';

const HAS_A_PAGE = /VIEW|LOGICAL.FILE|ALIAS|TABLE|FOREIGN.KEY/;
const LIBRARY_DOUBTS = {
  library_list: 'It names no library, so it may use another file of this name.',
  other_library: 'It was compiled against a file of this name in another library.',
};
const FIELD_USES = {
  named: 'names it',
  included: 'includes it',
  unknown: 'not known',
  not_named: 'does not name it, but may still use it',
};

export function usesTab(subject) {
  if (!subject.offers('where_used'))
    return card(
      'Database objects that depend on it',
      loading(() => dependents(subject)),
    );
  const { field, libraries, offset } = currentQuery();
  return [scopeForm(subject, field, libraries), loading(() => users(subject, field, libraries, Number(offset) || 0))];
}

function scopeForm({ described, tabHref }, field = '', libraries) {
  const names = new Set([...described.data.map((column) => column.column_name), field].filter(Boolean));
  const column = select({ name: 'field', onchange: submit }, [['', 'any'], ...names], field);
  const searched = el('input', { name: 'libraries', value: libraries, placeholder: 'the usual ones' });
  function submit() {
    goTo(withQuery(tabHref('uses'), { field: column.value, libraries: searched.value.trim() }));
  }
  const fields = [labelled('Column', column), labelled('Libraries of programs', searched)];
  return callForm(submit, {}, el('div.inline-fields', {}, fields, el('button', {}, 'Search')));
}

async function users({ system, read, tabHref, args: { schema, table } }, field, libraries, offset) {
  const scope = { field: field && spelled(field), libraries: libraries?.split(/[\s,]+/).filter(Boolean) };
  const found = await read('where_used', { schema, object: table, type: 'file', offset, ...scope });
  const small = (...words) => el('small.under', {}, words);
  const sourceLine = ({ member, line, text }) => el('code.under', {}, `${member} ${line}: ${text.trim()}`);
  const lines = found.data.map((user) => [
    [objectName(system, user.schema_name, user.object_name, user.object_type), small(user.object_text)],
    [user.object_type.toLowerCase(), small(user.language)],
    [
      user.usage.join(', '),
      user.through && small(`through ${user.through.join(', ')}`),
      user.program && small(`runs ${user.program}`),
      small(LIBRARY_DOUBTS[user.library_match]),
    ],
    [user.source?.join(', '), small(`found by ${user.found_by.join(', ')}`)],
    ...(field
      ? [[FIELD_USES[user.field_use], user.lines?.map(sourceLine), user.more_lines && small('and more lines')]]
      : []),
  ]);
  const headings = ['Object', 'Type', 'Use', 'Source', ...(field ? [field] : [])];
  const end = offset + lines.length;
  const next =
    found.truncated &&
    el('a.button', { href: withQuery(tabHref('uses'), { field, libraries, offset: end }) }, 'Next page');
  const unseen = found.not_seen.map((words) => el('li', {}, words));
  return [
    warned(found.warnings),
    card(
      'What uses it',
      el('p.muted', {}, `Searched the programs in: ${found.libraries.join(', ')}.`),
      lines.length > 0 && plainTable(headings, lines),
      lines.length > 0 && el('div.line', {}, `${offset + 1} to ${end} of ${found.total}`, next),
    ),
    notice('info', 'What this search cannot see', el('ul', {}, unseen)),
  ];
}

async function dependents({ system, read, args }) {
  const { data, warnings } = await read('get_related_objects', args);
  const lines = data.map(({ sql_object_type: type, schema_name: schema, sql_name: name, object_text: text }) => [
    objectName(system, schema, name, type),
    type.toLowerCase(),
    text,
  ]);
  return [
    warned(warnings),
    lines.length > 0 ? plainTable(['Object', 'Type', 'Text'], lines) : el('p', {}, 'None that you may see.'),
    el('p.muted', {}, 'Programs and queries that use it are not in this list.'),
  ];
}

function objectName(system, schema, name, type) {
  return HAS_A_PAGE.test(type) ? tableLink(system, schema, name) : `${schema}.${name}`;
}

// The changes to one row. The row's key and the period are in the address, and the key can be typed for a deleted row.
import { blank, button, el, fill, notice, plainTable, select, warned } from '../../result/dom.js';
import { textOf } from '../../result/exact.js';
import { facts } from '../../result/facts.js';
import { callForm } from '../calls.js';
import { labelled } from '../layout.js';
import { loading } from '../loading.js';
import { spelled } from '../names.js';
import { currentQuery, goTo, withQuery } from '../routes.js';

const TONES = { insert: 'good', delete: 'error', rollback: 'warning' };

/** What the grid shows above an open row. Nothing, if the row's key is unknown, masked or null. */
export function historyLink(subject, row) {
  const columns = keyColumns(subject);
  if (!subject.offers('row_history') || columns.length === 0 || columns.some((name) => row[name] === null)) return null;
  const key = Object.fromEntries(columns.map((name) => [name, textOf(row[name])]));
  const href = withQuery(subject.tabHref('history'), { key: JSON.stringify(key) });
  return el('p', {}, el('a.button', { href }, 'History of this row'));
}

export function historyTab(subject) {
  const { key: written, since, until } = currentQuery();
  const key = keyOf(written);
  const advice = 'Open a row under Rows, or type its key here. The row may have been deleted.';
  return [
    keyForm(subject, key ?? Object.fromEntries(keyColumns(subject).map((name) => [name, ''])), since, until),
    written && !key && notice('error', 'The key in the address cannot be read'),
    key ? loading(() => changes(subject, key, since, until)) : blank('Which row?', advice),
  ];
}

/** A DDS file's own key need not be unique, so one that a logical file makes unique comes first. */
function keyColumns({ described: { key, unique_keys: uniqueKeys = [], masked = {} } }) {
  const isClear = (columns) => columns?.every((name) => !Object.hasOwn(masked, name));
  return [...uniqueKeys, key].find(isClear) ?? [];
}

function keyOf(written) {
  try {
    const key = JSON.parse(written);
    const values = Object.values(key);
    const isSound = key.constructor === Object && values.every((value) => typeof value === 'string');
    return isSound && values.length > 0 ? key : null;
  } catch {
    return null;
  }
}

function keyForm({ described, tabHref }, given, firstSince, firstUntil) {
  const key = new Map(Object.entries(given));
  const fields = el('div.key');
  const [since, until] = [firstSince, firstUntil].map((value) => el('input', { value, placeholder: 'YYYY-MM-DD' }));

  function keyField([name, value]) {
    const oninput = ({ target }) => key.set(name, target.value);
    const input = el('input', { name, value, oninput });
    const remove = button('×', () => (key.delete(name), draw()), { 'aria-label': `Remove ${name} from the key` });
    return [labelled(name, input), remove];
  }
  function draw() {
    const names = described.data.map((column) => column.column_name);
    const others = names.filter((name) => !key.has(name) && !Object.hasOwn(described.masked ?? {}, name));
    const onchange = ({ target }) => (key.set(target.value, ''), draw());
    const adder = select(
      { class: 'adder', 'aria-label': 'Add a key column', onchange },
      [['', 'Add a column…'], ...others],
      '',
    );
    fill(fields, [...key].map(keyField), others.length > 0 && adder);
  }
  function submit() {
    const values = {
      key: key.size > 0 ? JSON.stringify(Object.fromEntries(key)) : undefined,
      since: since.value.trim(),
      until: until.value.trim(),
    };
    goTo(withQuery(tabHref('history'), values));
  }
  draw();
  const show = el('button.primary', {}, 'Show');
  return callForm(
    submit,
    {},
    el('div.inline-fields', {}, fields, labelled('From', since), labelled('Until', until), show),
  );
}

async function changes({ read, args }, given, since, until) {
  const key = Object.fromEntries(Object.entries(given).map(([name, value]) => [spelled(name), value]));
  const found = await read('row_history', { ...args, key, since, until });
  const source = found.source === 'journal' ? 'the journal' : 'the old versions of the table';
  const start = found.searched_from ? `, from ${timeOf(found.searched_from)}` : '';
  const more = found.source === 'journal' && !since && ' For earlier changes, give a date under From.';
  return [
    warned(found.warnings),
    el('p.muted', {}, `Read from ${source}${start}. The newest change comes first.`, more),
    found.data.length > 0 ? found.data.map(change) : blank('No entry was found in this period'),
  ];
}

function change({ time, action, rolled_back: undone, user, job, program, before, after, note }) {
  const who = [user && `by ${user}`, program && `program ${program}`, job && `job ${job}`].filter(Boolean).join(' · ');
  const sides = Object.entries({ Before: before, After: after }).filter(([, values]) => values);
  const columns = [...new Set(sides.flatMap(([, values]) => Object.keys(values)))];
  const cell = (values, name) => (Object.hasOwn(values, name) ? facts(values[name]) : el('span.null', {}, 'not known'));
  const lines = columns.map((name) => [name, ...sides.map(([, values]) => cell(values, name))]);
  return el(
    'article.card.stack.change',
    {},
    el(
      'div.line',
      {},
      el('h2', {}, timeOf(time)),
      el(`span.badge.${TONES[action] ?? 'info'}`, {}, action.replaceAll('_', ' ')),
      undone && el('span.badge.warning', {}, 'rolled back'),
      el('span.muted', {}, who),
    ),
    note && notice('warning', null, note),
    lines.length > 0 && plainTable(['Column', ...sides.map(([title]) => title)], lines),
  );
}

function timeOf(timestamp) {
  return timestamp.replace(/\.0+$/, '');
}

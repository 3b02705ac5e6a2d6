// A table's columns: their types and meanings, how values are stored, and which are masked for the caller.
import { blank, counted, el, fill, notice, searchBox } from '../../result/dom.js';
import { facts } from '../../result/facts.js';
import { split, tableLink } from '../names.js';

const SIZED_TYPES = /CHAR|GRAPHIC|VARG|BIN|LOB/;
const FEW_COLUMNS = 15;

export function columnsTab({ system, described }) {
  const lines = described.data.map((column) => columnLine(system, column, described));
  const list = el('ul.column-list', {}, lines);
  function oninput({ target }) {
    const wanted = target.value.trim().toLowerCase();
    const kept = lines.filter(({ textContent }) => textContent.toLowerCase().includes(wanted));
    fill(list, kept.length > 0 ? kept : blank('No columns match'));
  }
  const filter = lines.length > FEW_COLUMNS && searchBox('input.find', 'Filter columns', oninput);
  const head = el('div.line', {}, el('h2', {}, counted(lines.length, 'column')), filter);
  return [usualFilters(described.filters), el('section.card.stack', { 'aria-label': 'Columns' }, head, list)];
}

function usualFilters(filters = []) {
  const line = ({ sql, reason }) => el('p', {}, 'Usual filter: ', el('code', {}, sql), reason && ` — ${reason}`);
  return filters.length > 0 && notice('info', null, filters.map(line));
}

function columnLine(system, column, { key = [], masked = {} }) {
  const { column_name: name, system_column_name: shortName, column_text: text, business_description: meaning } = column;
  const codes = Object.entries(column.codes ?? {}).map(([code, label]) => `${code || 'blank'} = ${label}`);
  const small = (...words) => el('small', {}, words);
  const cells = [
    [
      el('strong', {}, name),
      shortName !== name && small(shortName),
      key.includes(name) && el('span.badge.info', {}, 'key'),
      Object.hasOwn(masked, name) && el('span.badge.warning', {}, `masked: ${masked[name]}`),
    ],
    [
      el('code', {}, typeOf(column)),
      column.date && small(`date as ${column.date.format}`),
      column.decimals && small(counted(column.decimals, 'implied decimal')),
      column.is_nullable === 'Y' && small('may be null'),
    ],
    [
      meaning ?? text ?? column.column_heading,
      meaning && text !== meaning && small(text),
      column.lookup && small('labels in ', tableLink(system, ...split(column.lookup.table))),
      codes.length > 0 && facts(codes),
    ],
  ].map((parts) => el('span', {}, parts));
  return el('li', {}, cells);
}

export function typeOf({ data_type: type, length, numeric_scale: scale }) {
  if (type === 'DECIMAL' || type === 'NUMERIC') return `${type}(${length}, ${scale})`;
  return SIZED_TYPES.test(type) ? `${type}(${length})` : type;
}

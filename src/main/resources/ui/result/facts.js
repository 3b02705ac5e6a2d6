// Any JSON as a list of names and values, for the parts of a result that are not its rows.
import { el, pairList, plainTable } from './dom.js';
import { isNested, textOf } from './exact.js';

export function facts(value) {
  if (Array.isArray(value)) {
    if (value.length === 0) return el('span.null', {}, 'none');
    // A table inside a table leaves no room for either.
    if (value.every(isRecord) && !value.some(holdsRecords)) return records(value);
    const items = value.map((item) => el('li', {}, facts(item)));
    return el(value.some(isNested) ? 'ul.records' : 'ul.chips', {}, items);
  }
  if (isNested(value)) return pairList(Object.entries(value).map(([name, item]) => [name, facts(item)]));
  const text = textOf(value);
  if (text === null) return el('span.null', {}, 'null');
  return text.includes('\n') ? el('pre', { tabindex: 0 }, text) : text;
}

/** Any JSON on one line, as a cell of a grid shows it; or null. */
export function gistOf(value) {
  if (!isNested(value)) return textOf(value);
  if (Array.isArray(value))
    return value.map((item) => gistOf(item) ?? 'null').join(value.some(isNested) ? ' | ' : ', ');
  return Object.entries(value)
    .filter(([, item]) => gistOf(item))
    .map(([name, item]) => `${name}: ${gistOf(item)}`)
    .join(' · ');
}

function isRecord(value) {
  return isNested(value) && !Array.isArray(value);
}

function holdsRecords(record) {
  return Object.values(record).some((item) => Array.isArray(item) && item.some(isRecord));
}

function records(list) {
  const names = [...new Set(list.flatMap(Object.keys))];
  const cells = (record) => names.map((name) => name in record && facts(record[name]));
  return plainTable(names, list.map(cells));
}

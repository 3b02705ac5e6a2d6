// Any JSON as a list of names and values, for the parts of a result that are not its rows.
import { el } from './dom.js';
import { isNested, textOf } from './exact.js';

export function facts(value) {
  if (Array.isArray(value)) {
    if (value.length === 0) return el('span.null', {}, 'none');
    const items = value.map((item) => el('li', {}, facts(item)));
    return el(value.some(isNested) ? 'ul.records' : 'ul.chips', {}, items);
  }
  if (isNested(value)) {
    const entries = Object.entries(value).map(([name, item]) => [el('dt', {}, name), el('dd', {}, facts(item))]);
    return el('dl.facts', {}, entries);
  }
  const text = textOf(value);
  if (text === null) return el('span.null', {}, 'null');
  return text.includes('\n') ? el('pre', { tabindex: 0 }, text) : text;
}

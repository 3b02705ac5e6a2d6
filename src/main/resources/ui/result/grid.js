// A sortable grid. Only the rows in sight exist as elements, so a long result scrolls as a short one does.
import { button, el, fill } from './dom.js';
import { isNested } from './exact.js';
import { facts } from './facts.js';
import { sorted } from './table.js';

const ROW_HEIGHT = 32;
const ROWS_IN_SIGHT = 12;
const SPARE_ROWS = 10;
const WIDEST_TEXT = 44;
const PADDING = 3.6;
const STEPS = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: ROWS_IN_SIGHT,
  PageUp: -ROWS_IN_SIGHT,
  End: Infinity,
  Home: -Infinity,
};

/**
 * @param rowActions gives what can be done with the row that is open, from the row as the tool wrote it
 * @returns its element, `show(rows)` to give it some of the table's rows, and `isSorted()`
 */
export function createGrid({ columns, rows: allRows, source }, rowActions) {
  let given = allRows;
  let rows = allRows;
  let order = null;
  let current = -1;
  let firstDrawn = 0;

  const headers = columns.map((column) => header(column, allRows, () => sortBy(column)));
  const body = el('tbody');
  const table = el('table', {}, el('thead', {}, el('tr', { 'aria-rowindex': 1 }, headers)), body);
  const viewport = el(
    'div.viewport',
    {
      tabindex: 0,
      role: 'group',
      'aria-label': 'Rows. The arrow keys show one row in full.',
      onscroll: follow,
      onkeydown: step,
    },
    table,
  );
  const detail = el('div.row-detail', { 'aria-live': 'polite' });
  viewport.style.setProperty('--row-height', `${ROW_HEIGHT}px`);
  viewport.style.setProperty('--rows-in-sight', ROWS_IN_SIGHT);

  function show(someRows) {
    given = someRows;
    rows = order ? sorted(given, order.column, order.descending) : given;
    table.setAttribute('aria-rowcount', rows.length + 1);
    viewport.scrollTop = 0;
    open(-1);
  }

  /** Ascending, then descending, then as the query gave them. */
  function sortBy(column) {
    if (order?.column !== column) order = { column, descending: false };
    else order = order.descending ? null : { column, descending: true };
    headers.forEach((cell) => cell.removeAttribute('aria-sort'));
    if (order) headers[column.index].setAttribute('aria-sort', order.descending ? 'descending' : 'ascending');
    show(given);
  }

  const firstWanted = () => Math.max(0, Math.floor(viewport.scrollTop / ROW_HEIGHT) - SPARE_ROWS);

  /** The spare rows cover a short scroll. */
  function follow() {
    if (Math.abs(firstWanted() - firstDrawn) > SPARE_ROWS / 2) draw();
  }

  function draw() {
    const first = (firstDrawn = firstWanted());
    const drawn = rows.slice(first, first + ROWS_IN_SIGHT + 2 * SPARE_ROWS);
    const lines = drawn.map((row, offset) => line(row, first + offset));
    fill(body, gap(first), lines, gap(rows.length - first - drawn.length));
  }

  function line(row, index) {
    // A click that ends a selection of text must not redraw the row under it.
    const onclick = () => getSelection().isCollapsed && open(index === current ? -1 : index);
    const cells = columns.map((column) => cell('td', column, row));
    return el('tr', { 'aria-rowindex': index + 2, 'aria-current': index === current && 'true', onclick }, cells);
  }

  /** Shows every value of one row, uncut, under the grid. */
  function open(index) {
    current = index;
    fill(detail, index >= 0 && [rowActions?.(source(rows[index])), valuesOf(rows[index])]);
    draw();
  }

  function valuesOf(row) {
    const pairs = columns.map((column) => {
      const value = source(row)[column.name];
      return [el('dt', {}, column.name), isNested(value) ? el('dd', {}, facts(value)) : cell('dd', column, row)];
    });
    return el('dl.facts', {}, pairs);
  }

  function step(event) {
    if (event.key === 'Escape') open(-1);
    if (event.target !== viewport || !(event.key in STEPS)) return;
    event.preventDefault();
    const index = Math.min(rows.length - 1, Math.max(0, current + STEPS[event.key]));
    const lowest = (index + 1 - ROWS_IN_SIGHT) * ROW_HEIGHT;
    viewport.scrollTop = Math.min(index * ROW_HEIGHT, Math.max(lowest, viewport.scrollTop));
    open(index);
  }

  return { element: el('div.grid', {}, viewport, detail), show, isSorted: () => order !== null };
}

function header(column, rows, onclick) {
  const label = [column.name, column.masked && el('span.badge.warning', {}, 'masked')];
  const sort = button(label, onclick, { title: `Sort by ${column.name}` });
  const element = el(column.numeric ? 'th.number' : 'th', { scope: 'col' }, sort);
  element.style.width = `${width(column, rows)}ch`;
  return element;
}

/** Set from all rows, so that columns keep still while scrolling. Text may be cut short; a number never is. */
function width({ name, index, numeric, masked }, rows) {
  // In widths of a digit: a capital takes a little more, and a small letter less.
  const measure = (text) =>
    text.length + 0.15 * (text.replace(/[^A-Z]/g, '').length - text.replace(/[^a-z ]/g, '').length);
  const widest = rows.reduce((most, row) => Math.max(most, measure((row[index] ?? 'null').slice(0, 80))), 0);
  const heading = measure(name) + (masked ? 9 : 1);
  return Math.ceil(Math.max(heading, numeric ? widest : Math.min(widest, WIDEST_TEXT)) + PADDING);
}

function cell(tag, { index, numeric, masked }, row) {
  const look = [numeric && '.number', masked && '.masked', row[index] === null && '.null'].filter(Boolean).join('');
  return el(tag + look, {}, row[index] ?? 'null');
}

function gap(rowCount) {
  if (rowCount <= 0) return null;
  const element = el('tr.gap', { 'aria-hidden': 'true' });
  element.style.height = `${rowCount * ROW_HEIGHT}px`;
  return element;
}

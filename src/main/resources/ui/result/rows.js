// Rows as a grid and a chart, under one filter.
import { createChart } from './chart.js';
import { blank, counted, el, fill, searchBox, switcher } from './dom.js';
import { createGrid } from './grid.js';
import { filtered, tableOf } from './table.js';

/**
 * @param result a tool's result that has `data`
 * @param options as `resultOf` takes them
 */
export function rowsPanel({ data, metadata, chart: hint, ...result }, { sql, actions, rowActions }) {
  // Some of IBM's tools keep these two in `metadata`.
  const { columns, truncated } = { ...metadata, ...result };
  const table = tableOf(data, columns);
  const masked = table.columns.filter((column) => column.masked).map(({ name }) => name);
  const views = {
    Table: createGrid(table, rowActions),
    Chart: data.length > 0 && createChart(table, { hint, sql, truncated }),
  };
  let shown = views.Chart && hint && hint.type !== 'table' ? 'Chart' : 'Table';

  const search = searchBox('input', 'Filter rows', update);
  const count = el('span.count', { role: 'status' });
  const body = el('div');

  function update() {
    const rows = filtered(table.rows, search.value);
    const all = counted(data.length, 'row');
    fill(count, rows.length < data.length ? `${rows.length.toLocaleString('en')} of ${all}` : all);
    if (data.length === 0) {
      const headings = table.columns.length > 0 && views.Table.element;
      fill(body, headings, blank('No rows', 'The call succeeded, and nothing matched.'));
    } else if (rows.length === 0) {
      fill(body, blank('No row matches the filter', 'The filter looks only at the rows of this result.'));
    } else {
      fill(body, views[shown].element);
      views[shown].show(rows);
    }
  }

  const isRearranged = () => search.value.trim() !== '' || views.Table.isSorted();

  // A chart reads its theme and size from the page, and the caller is about to put the panel there.
  queueMicrotask(update);
  return el(
    'section.rows',
    {},
    el(
      'div.toolbar',
      {},
      views.Chart &&
        switcher('Show as', Object.keys(views), shown, (choice) => {
          shown = choice;
          update();
        }),
      count,
      truncated && el('span.badge.warning', {}, 'cut: more rows exist'),
      masked.length > 0 && el('span.badge.warning', {}, `masked: ${masked.join(', ')}`),
      el('span.toolbar-end', {}, data.length > 1 && search, actions?.(isRearranged)),
    ),
    body,
  );
}

// A result's chart, with the controls that change its type and columns.
import { paint } from './canvas.js';
import { CHART_TYPES } from './chart-types.js';
import { counted, el, fill, select } from './dom.js';
import { fieldsOf } from './fields.js';
import { figures } from './figures.js';
import { MOST_MEASURES, WITH_SERIES, planChart } from './plan.js';

const NONE = ['', '(none)'];

/**
 * @param about the result's chart `hint` and `sql`, where it has them, and whether it is `truncated`
 * @returns its element, and `show(rows)` to call once that is on the page
 */
export function createChart(table, { hint: firstHint, sql, truncated }) {
  let fields;
  let hint = firstHint ?? {};
  let rows = table.rows;

  const title = el('figcaption');
  const controls = el('div.chart-controls');
  const place = el('div.chart-body');
  const notes = el('p.chart-notes');

  function show(someRows) {
    fields ??= fieldsOf(table, sql);
    rows = someRows;
    const plan = planChart(fields, table.rows, hint);
    fill(title, titleOf(plan));
    fill(controls, controlsOf(plan));
    if (plan.type === 'kpi') fill(place, figures(plan, rows));
    const drawn = plan.type === 'kpi' ? [] : paint(place, plan, rows, `${plan.type} chart: ${titleOf(plan)}`);
    const partial = [
      truncated && `More rows exist: the chart covers only the first ${counted(table.rows.length, 'row')}.`,
      rows.length < table.rows.length &&
        `The chart covers only the ${counted(rows.length, 'row')} that the filter keeps.`,
    ];
    fill(notes, [...partial, ...plan.notes, ...drawn].filter(Boolean).join(' '));
  }

  function controlsOf({ asked: type, x, y, series, target, stacked, adds }) {
    const values = names(y);
    const numbers = names(fields.filter((field) => field.hasNumbers || y.includes(field)));
    const labels = names(fields.filter(({ label }) => label));
    // What is drawn stays as it is, but for the one thing that the user changes.
    const kept = { stacked, ...hint, type, x: x?.name, y: values, series: series?.name ?? null, title: undefined };
    const withValue = (index) => (name) => ({
      ...kept,
      y: values.toSpliced(index, 1, name).filter(Boolean),
      adds: undefined,
    });
    const takesSeveral = !series && (type === 'kpi' || WITH_SERIES.includes(type)) && numbers.length > 2;
    const further = takesSeveral ? [...values.slice(1), ''].slice(0, MOST_MEASURES - 1) : [];
    const guessed = [...y, target].some((field) => field?.guessed) && type !== 'scatter' && type !== 'histogram';
    return [
      choice('Type', CHART_TYPES, type, retyped),
      choice('Value', numbers, values[0], withValue(0)),
      further.map((value, index) =>
        choice(`Value ${index + 2}`, [NONE, ...numbers], value, withValue(index + 1), 'and'),
      ),
      x &&
        choice('By', labels, x.name, (name) => ({
          ...kept,
          x: name,
          series: name === kept.series ? null : kept.series,
        })),
      WITH_SERIES.includes(type) &&
        choice('Split', [NONE, ...labels.filter((name) => name !== x.name)], series?.name, (name) => ({
          ...kept,
          series: name || null,
        })),
      guessed && tick('Add up', adds, (checked) => ({ ...kept, adds: checked })),
    ];
  }

  /** A scatter chart and a histogram give their axes other meanings than the rest do. */
  function retyped(type) {
    const alike = ![type, hint.type].some((either) => either === 'scatter' || either === 'histogram');
    if (alike) return { ...hint, type };
    return type === firstHint?.type ? firstHint : { type };
  }

  function change(name, newHint) {
    hint = newHint;
    show(rows);
    controls.querySelector(`[name="${name}"]`)?.focus();
  }

  function choice(name, choices, chosen, changed, caption = name) {
    const onchange = ({ target }) => change(name, changed(target.value));
    return el('label', {}, caption, select({ name, onchange, 'aria-label': name }, choices, chosen));
  }

  function tick(name, checked, changed) {
    const onchange = ({ target }) => change(name, changed(target.checked));
    return el('label', {}, el('input', { type: 'checkbox', name, checked, onchange }), name);
  }

  return { element: el('figure.chart', {}, el('div.chart-head', {}, title, controls), place, notes), show };
}

const names = (fields) => fields.map(({ name }) => name);

function titleOf({ title, x, y, series }) {
  const values = names(y).join(', ');
  return title ?? (x ? `${values} by ${names([x, series].filter(Boolean)).join(' and ')}` : values);
}

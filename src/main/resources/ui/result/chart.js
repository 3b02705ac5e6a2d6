// A result's chart, with the controls that change its type and columns.
import { paint } from './canvas.js';
import { CHART_TYPES } from './chart-types.js';
import { blank, el, fill, select } from './dom.js';
import { fieldsOf } from './fields.js';
import { planChart } from './plan.js';
import { pointOf } from './series.js';

/**
 * @param firstHint the result's `chart`, if it has one
 * @param metrics the names of its measures, if it tells them
 * @returns its element, and `show(rows)` to call once that is on the page; null if the table has nothing to draw
 */
export function createChart(table, firstHint, metrics) {
  const fields = fieldsOf(table, metrics);
  let hint = firstHint ?? {};
  let rows = table.rows;
  if (!CHART_TYPES.includes(hint.type) && !planChart(fields, rows, hint)) return null;

  const title = el('figcaption');
  const controls = el('div.chart-controls');
  const place = el('div');

  function show(someRows) {
    rows = someRows;
    const plan = planChart(fields, table.rows, hint);
    fill(title, plan && titleOf(plan));
    fill(controls, controlsOf(plan));
    if (!plan) fill(place, blank('Nothing to draw', 'This type of chart needs other columns. Choose another type.'));
    else if (plan.type === 'kpi') fill(place, figures(plan, rows));
    else paint(place, plan, rows, `${plan.type} chart: ${titleOf(plan)}`);
  }

  function controlsOf(plan) {
    const numbers = fields.filter((field) => field.numeric || plan?.y.includes(field));
    const keep = { ...hint, type: plan?.type, title: undefined };
    const onValue = (name) => ({ ...keep, y: [name] });
    return [
      control('Type', CHART_TYPES, plan?.type ?? hint.type, retyped),
      plan?.y.length === 1 && control('Value', names(numbers), plan.y[0].name, onValue),
      plan?.y.length > 1 && control('Value', ['several', ...names(numbers)], 'several', onValue),
      plan?.x && control('By', names(fields), plan.x.name, (name) => ({ ...keep, x: name, series: undefined })),
    ];
  }

  /** A scatter chart and a histogram give their axes other meanings than the rest do. */
  function retyped(type) {
    if (type === firstHint?.type) return firstHint;
    const alike = ![type, hint.type].some((either) => either === 'scatter' || either === 'histogram');
    return alike ? { ...hint, type } : { type };
  }

  function control(name, choices, chosen, changed) {
    const onchange = ({ target }) => {
      hint = changed(target.value);
      show(rows);
      controls.querySelector(`[name=${name}]`)?.focus();
    };
    return el('label', {}, name, select({ name, onchange }, choices, chosen));
  }

  return { element: el('figure.chart', {}, el('div.chart-head', {}, title, controls), place), show };
}

const names = (fields) => fields.map(({ name }) => name);

function titleOf({ title, type, x, y, series }) {
  const values = names(y).join(', ');
  const by = names([x, series].filter(Boolean)).join(' and ');
  return title ?? (type === 'kpi' || type === 'histogram' ? values : `${values} by ${by}`);
}

/** The KPI type: each measure as a large figure, the first against its target. */
function figures({ y, target }, rows) {
  const goal = target && pointOf(rows, target);
  function figure(measure, index) {
    const point = pointOf(rows, measure);
    const percent = index === 0 && point && goal?.value ? ((100 * point.value) / goal.value).toFixed(1) : null;
    return el(
      'div',
      {},
      el('dt', {}, rows.length > 1 ? `Sum of ${measure.name}` : measure.name),
      el('dd', {}, point?.text ?? 'null'),
      percent && el('dd.muted', {}, `${percent}% of ${target.name} ${goal.text}`),
    );
  }
  return el('dl.figures', {}, y.map(figure));
}

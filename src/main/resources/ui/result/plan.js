// Decides what to draw: a hint's choices, and for the rest what suits the columns.
import { CHART_TYPES } from './chart-types.js';

export const MOST_MEASURES = 3;
export const WITH_SERIES = ['bar', 'line', 'area', 'scatter'];
const MOST_UPRIGHT_BARS = 12;
const FEWEST_FOR_HISTOGRAM = 10;
/** These show parts of a sum. */
const OF_A_SUM = ['pie', 'doughnut', 'pareto', 'waterfall'];

/**
 * @param hint a result's `chart`, or any part of one. The user's controls add a `series` of null for none, and `adds`
 *   to overrule a guess about the values.
 * @returns the hint completed, with fields in place of names. If it `adds` nothing, `unaddable` says why.
 */
export function planChart(fields, rows, hint = {}) {
  const named = (name) => fields.find((field) => field.name === name);
  const chosen = {
    x: named(hint.x),
    y: (hint.y ?? []).map(named),
    series: named(hint.series),
    target: named(hint.target),
  };
  const free = fields.filter((field) => !Object.values(chosen).flat().includes(field));
  const [dates, categories, measures] = ['date', 'category', 'measure'].map((role) =>
    free.filter((field) => field.role === role),
  );
  const [count, position] = ['count', 'position'].map((role) => fields.find((field) => field.role === role));
  const asked = CHART_TYPES.includes(hint.type) ? hint.type : suitableType(fields, rows.length);
  const { title } = hint;

  if (asked === 'histogram') {
    // It has one column, which a hint may give as either axis.
    const measure = [...chosen.y, chosen.x, ...measures, count].find((field) => field?.hasNumbers);
    return { type: asked, asked, y: [measure], title, adds: true, notes: [] };
  }
  const x = asked === 'kpi' ? undefined : (chosen.x ?? defaultX(asked, dates, categories, measures) ?? position);
  const candidates = measures.filter((field) => field !== x);
  const wanted = chosen.y.length > 0 ? chosen.y : defaultY(asked, candidates.length > 0 ? candidates : [count], rows);
  const split = chosen.x || hint.series === null || asked === 'scatter' ? undefined : splitBy(x, categories, rows);
  const series = WITH_SERIES.includes(asked) ? (chosen.series ?? split) : undefined;
  const y = series || OF_A_SUM.includes(asked) ? wanted.slice(0, 1) : wanted;
  const target = OF_A_SUM.includes(asked) ? undefined : chosen.target;

  const addsUp = (field) => (field.guessed ? (hint.adds ?? field.additive) : field.additive);
  const obstacle = [...y, target].find((field) => field && !addsUp(field));
  const unaddable = obstacle && `${obstacle.name} does not ${obstacle.guessed ? 'seem to ' : ''}add up`;
  const type = obstacle && OF_A_SUM.includes(asked) ? 'bar' : asked;
  const stacks = hint.stacked ?? (Boolean(split) && type !== 'line');
  return {
    type,
    asked,
    x: (type === 'line' || type === 'area') && holdsYears(x, rows) ? { ...x, role: 'date' } : x,
    y,
    series,
    target,
    title,
    unaddable,
    addsUp,
    adds: !obstacle,
    others: fields.filter((field) => ['category', 'date'].includes(field.role) && field !== x && field !== series),
    stacked: stacks && !obstacle,
    horizontal: type === 'bar' && (hint.horizontal ?? (x.role !== 'date' && distinct(x, rows) > MOST_UPRIGHT_BARS)),
    notes: [
      type !== asked && `Bars are drawn in place of a ${asked} chart, as ${unaddable}.`,
      obstacle && hint.stacked && `The series are not stacked, as ${unaddable}.`,
    ],
  };
}

function suitableType(fields, rowCount) {
  const count = (role) => fields.filter((field) => field.role === role).length;
  const measures = count('measure');
  if (rowCount === 1 && measures > 0 && measures <= MOST_MEASURES) return 'kpi';
  if (count('date') > 0) return 'line';
  if (count('category') > 0 || measures === 0) return 'bar';
  if (measures > 1) return 'scatter';
  return rowCount >= FEWEST_FOR_HISTOGRAM ? 'histogram' : 'bar';
}

function defaultX(type, dates, categories, measures) {
  if (type === 'scatter') return measures.length > 1 ? measures[0] : categories.find(({ numeric }) => numeric);
  // A name says more on an axis than the number beside it.
  const category = categories.find((field) => !field.numeric && !field.masked) ?? categories[0];
  return type === 'line' || type === 'area' ? (dates[0] ?? category) : (category ?? dates[0]);
}

/** Measures share an axis only if they are of a kind and a size: a count beside an amount would be a flat line. */
function defaultY(type, measures, rows) {
  if (type === 'kpi') return measures.slice(0, MOST_MEASURES);
  if (!['bar', 'line', 'area'].includes(type)) return measures.slice(0, 1);
  const [first] = measures;
  const size = (field) => rows.reduce((most, row) => Math.max(most, Math.abs(field.value(row)) || 0), 0);
  const kind = ({ name, additive }) => `${additive} ${/PCT$/i.test(name)}`;
  const alike = (field) => kind(field) === kind(first) && Math.abs(Math.log10(size(field) / size(first))) < 1;
  return measures.filter((field) => field === first || alike(field)).slice(0, MOST_MEASURES);
}

/** A second category divides the first only where both repeat. Two customers with one name are not enough. */
function splitBy(x, categories, rows) {
  if (!x || distinct(x, rows) >= 0.8 * rows.length) return undefined;
  return categories
    .filter((field) => field !== x && distinct(field, rows) < rows.length)
    .toSorted((a, b) => distinct(a, rows) - distinct(b, rows))[0];
}

/** Bars of years may stand in any order, but a line through them must follow time. */
function holdsYears(field, rows) {
  return rows.map(field.label).every((label) => label === null || /^(19|20)\d\d$/.test(label));
}

function distinct(field, rows) {
  return new Set(rows.map(field.label)).size;
}

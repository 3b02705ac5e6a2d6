// Decides what to draw: a hint's choices, and for the rest what suits the columns.
import { CHART_TYPES } from './chart-types.js';

const MOST_MEASURES = 3;
const MOST_UPRIGHT_BARS = 12;
const FEWEST_FOR_HISTOGRAM = 10;
const WITH_SERIES = ['bar', 'line', 'area', 'scatter'];

/**
 * @param hint a result's `chart`, or any part of one
 * @returns the hint completed, with fields in place of names; null if nothing can be drawn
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
  const asked = CHART_TYPES.includes(hint.type);
  const type = asked ? hint.type : suitableType(fields, rows.length);
  if (!type) return null;

  const x = chosen.x ?? defaultX(type, dates, categories, measures);
  const others = measures.filter((field) => field !== x);
  const y = chosen.y.length > 0 ? chosen.y : defaultY(type, others, rows);
  // A histogram has one column, which a hint may give as either axis.
  if (type === 'histogram' && x?.numeric && chosen.y.length === 0) return { type, y: [x], title: hint.title };
  if (y.length === 0 || (!x && type !== 'kpi' && type !== 'histogram')) return null;

  const split = chosen.x || type === 'scatter' ? undefined : splitBy(x, categories, rows);
  const series = WITH_SERIES.includes(type) ? (chosen.series ?? split) : undefined;
  return {
    type,
    x,
    series,
    y: series ? y.slice(0, 1) : y,
    target: chosen.target,
    title: hint.title,
    stacked: hint.stacked ?? (Boolean(split) && type !== 'line'),
    horizontal: type === 'bar' && (hint.horizontal ?? (x.role !== 'date' && distinct(x, rows) > MOST_UPRIGHT_BARS)),
  };
}

function suitableType(fields, rowCount) {
  const count = (role) => fields.filter((field) => field.role === role).length;
  const measures = count('measure');
  if (measures === 0) return null;
  if (rowCount === 1 && measures <= MOST_MEASURES) return 'kpi';
  if (count('date') > 0) return 'line';
  if (count('category') > 0) return 'bar';
  if (measures > 1) return 'scatter';
  return rowCount >= FEWEST_FOR_HISTOGRAM ? 'histogram' : null;
}

function defaultX(type, dates, categories, measures) {
  if (type === 'kpi' || type === 'histogram') return undefined;
  if (type === 'scatter') return measures[0];
  // A name says more on an axis than the number beside it.
  const category = categories.find((field) => !field.numeric && !field.masked) ?? categories[0];
  return type === 'line' || type === 'area' ? (dates[0] ?? category) : (category ?? dates[0]);
}

/** Measures share an axis only if they are of a size: a count beside an amount would be a flat line. */
function defaultY(type, measures, rows) {
  if (type === 'kpi') return measures.slice(0, MOST_MEASURES);
  if (!['bar', 'line', 'area'].includes(type)) return measures.slice(0, 1);
  const size = ({ index }) => rows.reduce((most, row) => Math.max(most, Math.abs(row[index]) || 0), 0);
  const alike = (field) => field === measures[0] || Math.abs(Math.log10(size(field) / size(measures[0]))) < 1;
  return measures.filter(alike).slice(0, MOST_MEASURES);
}

/** A second category divides the first only where the first repeats. */
function splitBy(x, categories, rows) {
  if (!x || distinct(x, rows) === rows.length) return undefined;
  return categories.filter((field) => field !== x).toSorted((a, b) => distinct(a, rows) - distinct(b, rows))[0];
}

function distinct(field, rows) {
  return new Set(rows.map(field.label)).size;
}

// Turns rows into what a chart draws. A point is { value, text }: a double to place it, and the digits to show.
import { grouped, isDecimal, sumOf } from './exact.js';

const OTHER = 'Other';
const NONE = '(none)';
const MOST_SERIES = 4;
const MOST_COLORS = 6;
const MOST_BINS = 30;

export function numbersOf(rows, field) {
  return rows.map((row) => field.value(row)?.trim()).filter(isDecimal);
}

/** Null if no row has a number. Several rows are added up, so they may be given only if the plan `adds`. */
export function pointOf(rows, field) {
  const numbers = numbersOf(rows, field);
  if (numbers.length === 0) return null;
  const sum = numbers.length === 1 ? numbers[0] : sumOf(numbers);
  return { value: Number(sum), text: grouped(sum) };
}

/** The rows of each label: dates in their order, anything else in the query's. */
export function groupsOf(rows, field) {
  const groups = [...Map.groupBy(rows, field.label)];
  if (field.role === 'date') groups.sort(([a], [b]) => (a ?? '').localeCompare(b ?? ''));
  return groups.map(([key, members]) => ({ key, label: key ?? NONE, rows: members }));
}

/** The places along the axis. Rows that must not be added never share a place within one series. */
export function placesOf({ x, series, adds, others }, rows) {
  const groups = groupsOf(rows, x);
  return adds ? groups : groups.flatMap((group) => apart(group, series, others));
}

/** Each place is named by a further column, such as a customer's number, or else is numbered. */
function apart(group, series, others) {
  const keyed = (key) => [...Map.groupBy(group.rows, key).values()];
  const inSeries = keyed((row) => series?.label(row));
  if (inSeries.length === group.rows.length) return [group];
  const telling = others.find((field) => inSeries.every((rows) => new Set(rows.map(field.label)).size === rows.length));
  const turns = new Map(inSeries.flatMap((rows) => rows.map((row, turn) => [row, turn + 1])));
  const mark = telling?.label ?? ((row) => turns.get(row));
  return keyed(mark).map((rows) => ({ ...group, label: `${group.label} (${mark(rows[0])})`, rows, repeated: true }));
}

/** The first groups, and one more that holds the `rest` of them. */
export function withOther(groups, most) {
  const rest = groups.slice(most);
  const other = { label: OTHER, rest: rest.length, rows: rest.flatMap((group) => group.rows) };
  return rest.length > 0 ? [...groups.slice(0, most), other] : groups;
}

/** By their sums, or by their means where a sum would mean nothing. */
export function largestFirst(groups, measure, adds) {
  function size({ rows }) {
    const values = numbersOf(rows, measure).map(Number);
    return Math.abs(values.reduce((sum, value) => sum + value, 0)) / (adds ? 1 : values.length || 1);
  }
  return groups.map((group) => ({ ...group, size: size(group) })).sort((a, b) => b.size - a.size);
}

/** One series for each measure, or for each of the largest values of the `series` column. */
export function seriesOf({ type, y, series, adds }, rows) {
  if (!series) return y.map((measure) => ({ label: measure.name, measure, holds: () => true }));
  const ranked = largestFirst(groupsOf(rows, series), y[0], adds);
  // A scatter chart adds nothing: its "Other" is only a colour.
  const shown = adds || type === 'scatter' ? withOther(ranked, MOST_SERIES) : ranked.slice(0, MOST_COLORS);
  const byLabel = (a, b) =>
    Boolean(a.rest) - Boolean(b.rest) || a.label.localeCompare(b.label, 'en', { numeric: true });
  return shown.sort(byLabel).map((group) => {
    const members = new Set(group.rows);
    return { label: group.label, rest: group.rest, measure: y[0], holds: (row) => members.has(row) };
  });
}

/** Equal ranges with round bounds, each holding its lower bound, and how many values fall in each. */
export function binsOf(values) {
  if (values.length === 0) return [];
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const even = (high - low) / Math.min(MOST_BINS, Math.ceil(Math.sqrt(values.length))) || 1;
  // A double cannot tell narrower ranges apart.
  const rough = Math.max(even, Math.abs(high) / 1e13);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  // 0.3 / 0.1 is a little under 3 in doubles.
  const place = (value) => Math.floor(value / step + 1e-9);
  const bound = (index) => ((place(low) + index) * step).toLocaleString('en', { maximumSignificantDigits: 15 });
  const bins = Array.from({ length: place(high) - place(low) + 1 }, (_, index) => ({
    label: `${bound(index)} – ${bound(index + 1)}`,
    count: 0,
  }));
  values.forEach((value) => bins[place(value) - place(low)].count++);
  return bins;
}

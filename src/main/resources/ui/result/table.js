// A tool's rows as a table of texts: { columns: [{ name, kind, index, numeric, masked, additive }], rows: [[text or null]] }.
// `source(row)` gives a row back as the tool wrote it.
import { compareNumbers, isDecimal, isNumber, textOf } from './exact.js';
import { gistOf } from './facts.js';

const NUMERIC_KINDS = ['int', 'bigint', 'decimal', 'float'];
/** IBM's tools name a column's SQL type, where the others give its kind. */
const NUMERIC_TYPE = /^(SMALLINT|INTEGER|BIGINT|DECIMAL|NUMERIC|DECFLOAT|REAL|FLOAT|DOUBLE)/;
const TEXT_ORDER = new Intl.Collator();

/** @param described the result's `columns`. Of any other column, the rows themselves tell. */
export function tableOf(data, described = []) {
  const names = new Set(data.flatMap(Object.keys));
  described.forEach(({ name }) => names.delete(name));
  const columns = [...described, ...[...names].map((name) => describe(name, data))].map(
    ({ name, type, kind = type?.toLowerCase(), masked, additive }, index) => ({
      name,
      kind,
      index,
      numeric: NUMERIC_KINDS.includes(kind) || NUMERIC_TYPE.test(type),
      masked: Boolean(masked),
      additive,
    }),
  );
  const sources = new Map(data.map((source) => [columns.map(({ name }) => gistOf(source[name])), source]));
  return { columns, rows: [...sources.keys()], source: (row) => sources.get(row) };
}

/** The rows that hold every word, in any column and any case. */
export function filtered(rows, search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter((row) => words.every((word) => row.some((cell) => cell?.toLowerCase().includes(word))));
}

/** Null is higher than any value, as in Db2. */
export function sorted(rows, { index, numeric }, descending) {
  const compare = numeric ? compareNumbers : TEXT_ORDER.compare;
  const ascending = (a, b) => (a === null || b === null ? (a === null) - (b === null) : compare(a, b));
  return rows.toSorted((a, b) => ascending(a[index], b[index]) * (descending ? -1 : 1));
}

function describe(name, data) {
  const values = data.map((row) => row[name]).filter((value) => textOf(value) !== null);
  // A number of more than 15 digits comes as a string.
  const numeric = values.some(isNumber) && values.every((value) => isDecimal(textOf(value)));
  return { name, kind: numeric ? 'decimal' : 'string' };
}

// What each column can be in a chart: a date, a category, a measure, or of no use.
import { additiveGuess } from './additive.js';
import { isDecimal } from './exact.js';

const DATE_NAME = /DATE|DAT$|DT$|^DT|YMD|(^|_)DAY$/i;
const CODE_NAME = /(NO|NBR|NUM|NUMBER|(?<!PA|VAL|VO)ID|KEY|CODE|CD|CUST|ZIP|POSITION)$/i;
/** ORDER_YEAR is a period, but SALES_LAST_YEAR is an amount. */
const PERIOD_NAME = /(^|(?<!PER|LAST|THIS|PRIOR)[_:])(YEAR|YR|QUARTER|MONTH|WEEK)$/i;
/** A timestamp, day, month, quarter, week or fiscal period. */
const ISO_DATE = /^(\d{4}-((0[1-9]|1[0-2])(-\d\d([ T].*)?)?|Q[1-4]|W\d\d)|FY\d{4}(-Q[1-4])?)$/;

/**
 * The table's columns, and two more with which any rows can be drawn: their count and their number. Each has a `role`,
 * `value(row)`, and `label(row)`: the value as an axis shows it, or null. `additive` is `guessed` unless the result
 * tells it.
 * @param sql the statement behind the rows, if it is known
 */
export function fieldsOf({ columns, rows }, sql) {
  const ofMetrics = columns.some(({ additive }) => additive !== undefined);
  const seemsAdditive = additiveGuess(rows, sql);
  const fields = columns.map((column) => {
    const value = (row) => row[column.index];
    const values = rows.map(value).filter((each) => each !== null);
    const guessed = column.additive === undefined;
    const field = {
      ...column,
      value,
      label: value,
      guessed,
      additive: column.additive ?? seemsAdditive(column.name),
      hasNumbers: column.numeric || (values.length > 0 && values.every((each) => isDecimal(each.trim()))),
    };
    if (ofMetrics && column.numeric) return { ...field, role: guessed ? 'category' : 'measure' };
    if (isNumericDate(column, values)) return { ...field, role: 'date', label: (row) => isoDate(value(row)) };
    if (isUnreadDate(column, values)) return { ...field, role: 'category', isDate: true };
    return { ...field, role: roleOf(column, values) };
  });
  // In "STATUS, COUNT(*) AS NUM", the name that looks like a key is the only figure that there is.
  const last = fields
    .slice(1)
    .findLast((each) => each.numeric && !each.masked && !each.isDate && each.role === 'category');
  if (last && !fields.some(({ role }) => role === 'measure')) last.role = 'measure';

  const numbers = new Map(rows.map((row, index) => [row, String(index + 1)]));
  const number = (row) => numbers.get(row);
  return [
    ...fields,
    { name: 'Count of rows', role: 'count', value: () => '1', additive: true, hasNumbers: true },
    { name: 'Row number', role: 'position', value: number, label: number },
  ];
}

function roleOf({ name, kind, numeric, masked }, values) {
  if (values.length === 0) return 'none';
  if (masked) return 'category';
  const isCode = CODE_NAME.test(name) || PERIOD_NAME.test(name);
  if (numeric) return isCode && values.every((value) => /^\d+$/.test(value)) ? 'category' : 'measure';
  const dated = kind === 'date' || kind === 'timestamp' || values.every((value) => ISO_DATE.test(value));
  if (!dated) return 'category';
  // One date on every row, such as the day of a snapshot, makes no time axis.
  return values.length > 1 && new Set(values).size === 1 ? 'none' : 'date';
}

/** Older files keep dates as numbers, with zero for none. With six digits alone, 250131 may be in 1925 or 2025. */
function isNumericDate({ name }, values) {
  const dates = values.filter((value) => Number(value) !== 0);
  return DATE_NAME.test(name) && dates.some((value) => value.length > 6) && dates.every(isoDate);
}

/** A date in a format that its digits do not tell is shown as it is stored, and is no figure. */
function isUnreadDate({ name }, values) {
  const dates = values.filter((value) => Number(value) !== 0);
  return DATE_NAME.test(name) && dates.length > 0 && dates.every((value) => /^\d{5,8}$/.test(value));
}

/** From YYYYMMDD, or from CYYMMDD, whose century 0 is the 1900s. */
function isoDate(digits) {
  const [, year, month, day] = /^(\d{4}|[01]?\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/.exec(digits) ?? [];
  return year ? `${year.length === 4 ? year : 1900 + Number(year)}-${month}-${day}` : null;
}

// Numbers as Db2 wrote them. A double would turn 72.50 into 72.5, and round a 31-digit decimal.

const DECIMAL = /^([+-]?)(\d+)(?:\.(\d+))?(?:e([+-]?\d{1,4}))?$/i;

/** Like JSON.parse, but where the browser can tell, a number that a double would respell stays raw JSON. */
export function parseExact(json) {
  return JSON.parse(json, (key, value, context) =>
    typeof value === 'number' && context && context.source !== String(value) ? JSON.rawJSON(context.source) : value,
  );
}

/** Whether a parsed value is a list or an object. */
export function isNested(value) {
  return typeof value === 'object' && value !== null && !JSON.isRawJSON?.(value);
}

export function isNumber(value) {
  return typeof value === 'number' || JSON.isRawJSON?.(value) === true;
}

/** A parsed value as text, or null. */
export function textOf(value) {
  if (value === null || value === undefined) return null;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Orders two numbers by every digit. What is no number, such as DECFLOAT's NaN, comes last. */
export function compareNumbers(left, right) {
  const [x, y] = [Number(left), Number(right)];
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.isNaN(x) - Number.isNaN(y);
  if (x !== y) return x < y ? -1 : 1;
  if (left === right || !DECIMAL.test(left) || !DECIMAL.test(right)) return 0;
  const [a, b] = [unscaled(left), unscaled(right)];
  const lowest = Math.min(a.exponent, b.exponent);
  const aligned = ({ digits, exponent }) => digits * 10n ** BigInt(exponent - lowest);
  return Math.sign(Number(aligned(a) - aligned(b)));
}

export function isDecimal(text) {
  return DECIMAL.test(text) && Number.isFinite(Number(text));
}

/** The sum with every digit, and as many decimals as its longest term. */
export function sumOf(numbers) {
  const terms = numbers.map(unscaled);
  const scale = terms.reduce((most, { exponent }) => Math.max(most, -exponent), 0);
  const sum = terms.reduce((total, { digits, exponent }) => total + digits * 10n ** BigInt(exponent + scale), 0n);
  const digits = String(sum < 0 ? -sum : sum).padStart(scale + 1, '0');
  return `${sum < 0 ? '-' : ''}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}

/** With commas between the thousands, and every digit kept. */
export function grouped(number) {
  return number.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

function unscaled(number) {
  const [, sign, whole, fraction = '', exponent = '0'] = DECIMAL.exec(number);
  return { digits: BigInt(sign + whole + fraction), exponent: Number(exponent) - fraction.length };
}

// Whether the rows of a column may be added together, where the result does not say so itself.

const WORDS = /AVG|AVERAGE|PCT|PERCENT|PRICE|RATIO(?!N)|MARGIN|MEDIAN|DISTINCT|RUNNING|CUMULATIVE|STDDEV|%/i;
/** These are also parts of other words, as in ADMIN and GENERATED. */
const WHOLE_WORDS = /(^|[^A-Z])(MEAN|MIN|MAX|MINIMUM|MAXIMUM|LOWEST|HIGHEST|RATE|SHARE|RANK|PER)($|[^A-Z])/i;
const FUNCTIONS = /\b(AVG|MIN|MAX|MEDIAN|STDDEV\w*|VAR|VARIANCE\w*|PERCENTILE\w*|OVER)\s*\(|\(\s*DISTINCT\b/i;
/** A division by a constant only changes the unit. */
const QUOTIENT = /\/(?!\s*[\d.])/;
const COMMENTS_AND_STRINGS = /'[^']*'|--.*|\/\*[^]*?\*\//g;
const TOKENS = /"[^"]*"|[\p{L}\d_$#@]+|\S/gu;

/** A guess from the column's expression, if the statement is known, and else from its name. */
export function seemsAdditive(name, sql = '') {
  const statement = sql.replace(COMMENTS_AND_STRINGS, ' ');
  // Db2 numbers the columns that have no name.
  const expression = /^\d+$/.test(name) ? statement : expressionsOf(name, statement);
  if (FUNCTIONS.test(expression) || QUOTIENT.test(expression)) return false;
  return /\b(SUM|COUNT)\s*\(/i.test(expression) || !(WORDS.test(name) || WHOLE_WORDS.test(name));
}

/** The items of any select list that end in this name. */
function expressionsOf(name, statement) {
  const tokens = statement.match(TOKENS) ?? [];
  const isName = (token) => token === `"${name}"` || token.toUpperCase() === name;
  const endsItem = (next) => /^(,|FROM)$/i.test(next);
  return tokens.flatMap((token, at) => (isName(token) && endsItem(tokens[at + 1]) ? item(tokens, at) : [])).join(' ');
}

function item(tokens, end) {
  let depth = 0;
  const start = tokens.slice(0, end).findLastIndex((token) => {
    depth += (token === ')') - (token === '(');
    return depth < 0 || (depth === 0 && /^(,|SELECT)$/i.test(token));
  });
  return tokens.slice(start + 1, end);
}

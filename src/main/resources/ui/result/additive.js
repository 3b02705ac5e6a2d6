// Whether the rows of a column may be added together, where the result does not say so itself.

const WORDS = /AVG|AVERAGE|PCT|PERCENT|PRICE|RATIO(?!N)|MARGIN|MEDIAN|DISTINCT|RUNNING|CUMULATIVE|STDDEV|%/i;
/** These are also parts of other words, as in ADMIN and GENERATED. */
const WHOLE_WORDS = /(^|[^A-Z])(MEAN|MIN|MAX|MINIMUM|MAXIMUM|LOWEST|HIGHEST|RATE|SHARE|RANK|PER)($|[^A-Z])/i;
const FUNCTIONS = /\b(AVG|MIN|MAX|MEDIAN|STDDEV\w*|VAR|VARIANCE\w*|PERCENTILE\w*|OVER)\s*\(|\(\s*DISTINCT\b/i;
/** A division by a constant only changes the unit. */
const QUOTIENT = /\/(?!\s*[\d.])/;
/** With these, some rows are already the sums of others. */
const SUBTOTALS = /\b(ROLLUP|CUBE)\s*\(|\bWITH\s+(ROLLUP|CUBE)\b|\bGROUPING\s+SETS\b/i;
const TOTAL_LABEL = /^\s*(grand |sub-?)?totals?\s*$/i;
const NAME = /^["\p{L}$#@]/u;
const COMMENTS_AND_STRINGS = /'[^']*'|--.*|\/\*[^]*?\*\//g;
const TOKENS = /"[^"]*"|[\p{L}\d_$#@]+|\S/gu;

/**
 * A guess for any column of one result: from its expression, if the statement is known, and else from its name.
 * @param rows each a list of texts
 */
export function additiveGuess(rows, sql = '') {
  const statement = sql.replace(COMMENTS_AND_STRINGS, ' ');
  if (SUBTOTALS.test(statement) || rows.some((row) => row.some((text) => TOTAL_LABEL.test(text)))) return () => false;
  const items = itemsByName(statement.match(TOKENS) ?? []);
  return (name) => {
    // Db2 numbers the columns that have no name.
    const expression = /^\d+$/.test(name) ? statement : expressionOf(name, items);
    if (FUNCTIONS.test(expression) || QUOTIENT.test(expression)) return false;
    return /\b(SUM|COUNT)\s*\(/i.test(expression) || !(WORDS.test(name) || WHOLE_WORDS.test(name));
  };
}

/** The items that end in this name, and those that they use: an average stays one when an outer query renames it. */
function expressionOf(name, items) {
  const names = new Set([name]);
  const tokensOf = (some) => items.get(some)?.flatMap(({ tokens }) => tokens) ?? [];
  // A loop over a set also visits what is added meanwhile.
  for (const each of names) tokensOf(each).forEach((token) => names.add(nameOf(token)));
  return [...names].flatMap(tokensOf).join(' ');
}

/** The items of all select lists, by the name in which they end. */
function itemsByName(tokens) {
  const items = tokens.flatMap((token, at) =>
    NAME.test(token) && /^(,|FROM)$/i.test(tokens[at + 1]) ? { name: nameOf(token), tokens: item(tokens, at) } : [],
  );
  return Map.groupBy(items, ({ name }) => name);
}

function item(tokens, end) {
  let depth = 0;
  const start = tokens.slice(0, end).findLastIndex((token) => {
    depth += (token === ')') - (token === '(');
    return depth < 0 || (depth === 0 && /^(,|SELECT|FROM|BY)$/i.test(token));
  });
  return tokens.slice(start + 1, end);
}

function nameOf(token) {
  return token.startsWith('"') ? token.slice(1, -1) : token.toUpperCase();
}

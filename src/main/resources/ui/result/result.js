// A tool's result, whatever it is: rows, facts, a refusal or an error. The view and the console both show this.
import { el, notice, warned } from './dom.js';
import { isNested, parseExact, textOf } from './exact.js';
import { facts } from './facts.js';
import { rowsPanel } from './rows.js';

const SHOWN_BY_PANEL = ['data', 'columns', 'rowCount', 'count', 'limitApplied', 'truncated', 'chart', 'skippedFilters'];
const UNPARSED = /^The (statement could not be parsed|text holds no statement)/;
const SYNTAX_SQLSTATE = '42601';

/**
 * @param result MCP's CallToolResult
 * @param options the `sql` of the call, `rowActions(row)`, and `actions(isRearranged)` for the toolbar above the
 *   rows, whose argument tells at any time whether the user has filtered or sorted them
 */
export function resultOf(result, options = {}) {
  const text = result.content?.find(({ type }) => type === 'text')?.text ?? '';
  const body = exactCopy(text) ?? result.structuredContent;
  if (result.isError) return failureOf(body, text);
  if (!body) return el('pre', { tabindex: 0 }, text);

  const { success, warnings = [], chartError, ...fields } = body;
  const tabular = Array.isArray(body.data) && body.data.every(isNested);
  const others = Object.entries(fields).filter(([name]) => !(tabular && SHOWN_BY_PANEL.includes(name)));
  const rest = others.length > 0 && facts(Object.fromEntries(others));
  return el(
    'div.result',
    {},
    warned([...warnings, chartError].filter(Boolean).map(textOf)),
    tabular && rowsPanel(body, options),
    tabular && rest ? el('details.more', {}, el('summary', {}, 'More about this result'), rest) : rest,
  );
}

/** A host parses `structuredContent` into doubles, but the text copy, if it is JSON, still says 72.50. */
function exactCopy(text) {
  try {
    const copy = parseExact(text);
    return typeof copy?.success === 'boolean' ? copy : null;
  } catch {
    return null;
  }
}

function failureOf(body, text) {
  if (!body?.error) return notice('error', 'The call failed', el('p', {}, text));
  // IBM's tools give an object as the error.
  const failure = isNested(body.error) ? { error: body.error.message, ...body.error.details } : body;
  const { violations = [], sqlstate, sqlcode, cause, recovery } = failure;
  // The opening words of a refusal are for programs. Before a slip of the pen they would mislead.
  const error = isUnparsed(failure) ? violations.join(' ') : failure.error;
  const unsaid = violations.filter((violation) => !error.includes(violation)).map((text) => el('li', {}, text));
  const fields = { SQLSTATE: sqlstate, SQLCODE: sqlcode, Cause: cause, Recovery: recovery };
  const diagnosis = Object.entries(fields).filter(([, value]) => value !== undefined);
  return notice(
    'error',
    titleOf(failure),
    el('p', {}, error),
    unsaid.length > 0 && el('ul', {}, unsaid),
    diagnosis.length > 0 && facts(Object.fromEntries(diagnosis)),
  );
}

function isUnparsed({ violations = [] }) {
  return violations.length > 0 && violations.every((text) => UNPARSED.test(text));
}

function titleOf(failure) {
  const { violations, sqlstate } = failure;
  if (isUnparsed(failure) || sqlstate === SYNTAX_SQLSTATE) return 'Syntax error';
  if (violations) return 'Refused';
  if (sqlstate?.startsWith('08')) return 'The system cannot be reached';
  return sqlstate ? 'Db2 reported an error' : 'The call failed';
}

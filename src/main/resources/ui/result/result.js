// A tool's result, whatever it is: rows, facts, a refusal or an error. The view and the console both show this.
import { el, notice } from './dom.js';
import { isNested, parseExact, textOf } from './exact.js';
import { facts } from './facts.js';
import { rowsPanel } from './rows.js';

const SHOWN_BY_PANEL = ['data', 'columns', 'rowCount', 'count', 'limitApplied', 'truncated', 'chart', 'skippedFilters'];

/**
 * @param result MCP's CallToolResult
 * @param actions buttons for the toolbar above the rows
 */
export function resultOf(result, actions) {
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
    tabular && rowsPanel(body, actions),
    [...warnings, chartError].filter(Boolean).map((warning) => notice('warning', null, textOf(warning))),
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
  // IBM's tools give an object here, and say all of it in their text.
  if (typeof body?.error !== 'string') return notice('error', 'The call failed', el('p', {}, text));
  const { error, violations = [], sqlstate, sqlcode, cause, recovery } = body;
  const unsaid = violations.filter((violation) => !error.includes(violation)).map((text) => el('li', {}, text));
  const fields = { SQLSTATE: sqlstate, SQLCODE: sqlcode, Cause: cause, Recovery: recovery };
  const diagnosis = Object.entries(fields).filter(([, value]) => value !== undefined);
  return notice(
    'error',
    titleOf(body),
    el('p', {}, error),
    unsaid.length > 0 && el('ul', {}, unsaid),
    diagnosis.length > 0 && facts(Object.fromEntries(diagnosis)),
  );
}

function titleOf({ violations, sqlstate }) {
  if (violations) return 'Refused';
  if (sqlstate?.startsWith('08')) return 'The system cannot be reached';
  return sqlstate ? 'Db2 reported an error' : 'The call failed';
}

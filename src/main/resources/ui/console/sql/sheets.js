// The editor's tabs and its history. A statement from elsewhere gets a tab of its own, so it overwrites nothing.
import { startCall } from '../calls.js';
import { goTo, href } from '../routes.js';
import { keepTyped, typed } from '../typed.js';

/** The first that the caller has is used. Under IBM's vocabulary alone, there is only the second. */
export const QUERY_TOOLS = ['execute_query', 'execute_sql'];
const LONGEST_HISTORY = 50;

export function queryTool({ main }) {
  return QUERY_TOOLS.map(main.tool).find(Boolean);
}

/** Each has an `id`, and the `args` of the query tool. There is always one. */
export function sheets() {
  return typed('sheets') ?? [{ id: 1, args: {} }];
}

export function unusedId() {
  return Math.max(...sheets().map(({ id }) => id)) + 1;
}

export function sheetHref(id) {
  return href('sql', id);
}

export function saveSheet(id, args) {
  const all = sheets();
  const index = all.findIndex((sheet) => sheet.id === id);
  keepTyped('sheets', index < 0 ? [...all, { id, args }] : all.with(index, { id, args }));
}

/** @returns the id of the tab that now holds these arguments */
export function openSheet(session, args) {
  const all = sheets();
  const same = all.find((sheet) => JSON.stringify(sheet.args) === JSON.stringify(args));
  const unused = all.find((sheet) => !sheet.args.sql && !session.calls.has(sheetHref(sheet.id)));
  const id = (same ?? unused)?.id ?? unusedId();
  saveSheet(id, args);
  return id;
}

/** Its text goes into the history, from where it can be had back. */
export function closeSheet({ calls }, id) {
  const { args } = sheets().find((sheet) => sheet.id === id);
  if (args.sql?.trim()) addToHistory(args);
  calls.get(sheetHref(id))?.cancel();
  calls.delete(sheetHref(id));
  const others = sheets().filter((sheet) => sheet.id !== id);
  keepTyped('sheets', others.length > 0 ? others : [{ id: id + 1, args: {} }]);
}

/**
 * The attributes of a link that opens a statement in the editor. The SQL is kept out of the address, so that no link
 * from elsewhere can run any.
 */
export function queryLink(session, args, { run = false } = {}) {
  function onclick(event) {
    event.preventDefault();
    const address = sheetHref(openSheet(session, args));
    if (run) {
      addToHistory(args);
      startCall(session, address, session.main, queryTool(session), args);
    }
    goTo(address);
  }
  return { href: href('sql'), onclick };
}

/** The newest first, each with its `args` and the time `at` which it was added. */
export function pastQueries() {
  return typed('history') ?? [];
}

export function addToHistory(args) {
  const others = pastQueries().filter((past) => JSON.stringify(past.args) !== JSON.stringify(args));
  keepTyped('history', [{ args, at: Date.now() }, ...others].slice(0, LONGEST_HISTORY));
}

export function clearHistory() {
  keepTyped('history', undefined);
}

// The page on which SQL is written and run.
import { button, el, fill, notice, select } from '../../result/dom.js';
import { areSame, callForm, callPanel } from '../calls.js';
import { formFields } from '../form.js';
import { heading, obstacle, page, tabs } from '../layout.js';
import { onSystem, sharingReaderOf } from '../session.js';
import { highlighted } from './dialect.js';
import { sqlEditor } from './editor.js';
import * as book from './sheets.js';
import { tablesIn } from './statement.js';

const LONGEST_PREVIEW = 400;

export function sqlPage(session, wantedId) {
  const tool = book.queryTool(session);
  if (!tool) return page(heading('SQL'), obstacle(session, session.system, book.QUERY_TOOLS));

  const all = book.sheets();
  const { id, args } = all.find((sheet) => sheet.id === Number(wantedId ?? session.sheet)) ?? all.at(-1);
  session.sheet = id;
  history.replaceState(null, '', book.sheetHref(id));

  let text = args.sql ?? '';
  const systemChoice = select({ 'aria-label': 'System' }, systemsFor(session, args), args.system ?? session.system);
  const { sql: _, system: __, ...properties } = tool.inputSchema.properties;
  const options = formFields({ properties }, args);
  const argsWith = (sql) => ({ sql, ...options.read(), ...onSystem(session, systemChoice.value) });
  const strip = el('div');
  const pastList = el('div.stack');
  const remark = el('div.stack');
  const editor = sqlEditor(text, (name, named) => catalog(session, systemChoice.value, name, named), save);
  const stillAsks = (call) => holds(text, call) && areSame(call.args, argsWith(call.args.sql));
  const { actions, outcome, run, onEdit } = callPanel(session, book.sheetHref(id), stillAsks);

  function save(changed = text) {
    text = changed;
    book.saveSheet(id, argsWith(text));
    fill(strip, tabStrip(session, id));
    onEdit();
  }

  async function runChosen() {
    const { sql, part, markError } = editor.chosen();
    if (!sql) return editor.focus();
    book.addToHistory(argsWith(sql));
    showHistory();
    const call = run(session.main, tool, argsWith(sql));
    call.part = part;
    showRemark();
    const { result } = await call.ended;
    if (result?.isError) markError(JSON.stringify(result.structuredContent ?? result.content));
  }

  /** The rows of half a statement look as good as any others. */
  function showRemark() {
    const call = session.calls.get(book.sheetHref(id));
    fill(remark, call?.part && notice('info', 'Only this part of the text was run', preview(call.args.sql)));
  }

  function showHistory() {
    const clear = button('Clear the history', () => (book.clearHistory(), showHistory()));
    const lines = book.pastQueries().map((past) => historyLine(session, past));
    fill(
      pastList,
      lines.length > 0 ? [el('ol.history', {}, lines), el('p', {}, clear)] : el('p.muted', {}, 'Nothing yet.'),
    );
  }

  fill(strip, tabStrip(session, id));
  showHistory();
  showRemark();
  if (!text) setTimeout(editor.focus);
  if (session.systems.length > 1) actions.append(systemChoice);
  const given = Object.keys(options.read() ?? {}).join(', ');
  return page(
    heading('SQL', 'Ctrl+Enter runs the selection, or else the statement at the cursor. Ctrl+Space offers names.'),
    strip,
    callForm(
      runChosen,
      { oninput: ({ target }) => editor.element.contains(target) || save() },
      editor.element,
      actions,
      el(
        'div.drawers',
        {},
        el('details', {}, el('summary', {}, given ? `Options: ${given}` : 'Options'), options.element),
        el('details', {}, el('summary', {}, 'History'), pastList),
      ),
    ),
    remark,
    outcome,
  );
}

/** A part that was run is named above its answer, so only a whole statement must have stayed whole. */
function holds(text, { args: { sql }, part }) {
  if (part) return text.includes(sql);
  return text.split(sql).some((after, index) => index > 0 && /^\s*(;|$)/.test(after));
}

/** A statement that was written for one system does not move to another when the caller loses the first. */
function systemsFor({ systems }, { system }) {
  return [...new Set([...systems, system ?? systems[0]])];
}

/** Without the tool or the system, the editor offers no names, and typing goes on. */
async function catalog(session, system, tool, args) {
  const none = { data: [] };
  if (!session.main.tool(tool) || !session.main.tool('describe_table')) return none;
  return sharingReaderOf(session, system)(tool, args).catch(() => none);
}

function tabStrip(session, currentId) {
  const links = book.sheets().map(({ id, args }) => ({
    href: book.sheetHref(id),
    title: tablesIn((args.sql ?? '').slice(0, 5000))[0]?.table ?? `Query ${id}`,
    current: id === currentId,
  }));
  function add() {
    const id = book.unusedId();
    book.saveSheet(id, {});
    location.hash = book.sheetHref(id);
  }
  function close() {
    book.closeSheet(session, currentId);
    location.replace(book.sheetHref(book.sheets().at(-1).id));
  }
  return tabs('Statements', links, el('span', {}, button('New tab', add), button('Close tab', close)));
}

function historyLine(session, { args, at }) {
  const when = el('small', {}, [new Date(at).toLocaleTimeString(), args.system].filter(Boolean).join(' · '));
  return el('li', {}, el('a', book.queryLink(session, args), preview(args.sql), when));
}

function preview(sql) {
  return highlighted(sql.length > LONGEST_PREVIEW ? `${sql.slice(0, LONGEST_PREVIEW)}…` : sql);
}

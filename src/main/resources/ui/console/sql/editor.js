// The SQL editor: CodeMirror, with names from the catalog.
import { el, fill } from '../../result/dom.js';
import { pageSignal } from '../loading.js';
import { completions } from './completion.js';
import { MODE } from './dialect.js';
import { statementAt } from './statement.js';

const PLACE_OF_ERROR = /at line (\d+), column (\d+)/;
/** A dot after a name, or the first two letters of a word. */
const INVITES_OFFERS = /[\p{L}$#@"][\p{L}\d_$#@"]*\.$|[\p{L}$#@][\p{L}\d_$#@]+$/u;

/**
 * @param read as `completions` takes it
 * @returns its `element`, `focus()`, and `chosen()` for what is to run
 */
export function sqlEditor(text, read, onChange) {
  const element = el('div.editor');
  const editor = CodeMirror(element, {
    value: text,
    mode: MODE,
    theme: 'console',
    screenReaderLabel: 'SQL',
    placeholder: 'SELECT * FROM LIBRARY.TABLE',
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    // Tab leaves the editor, as it does any other field.
    extraKeys: { Tab: false, 'Shift-Tab': false, 'Ctrl-Space': () => offer(true) },
  });
  const cursorOffset = () => editor.indexFromPos(editor.getCursor());
  const clearMarks = () => editor.getAllMarks().forEach((mark) => mark.clear());

  /** @param asked whether the user pressed the key for it, and did not just type */
  function offer(asked) {
    async function hint() {
      const to = editor.getCursor();
      const { word, offers } = await completions(editor.getValue(), cursorOffset(), read);
      // After a whole word, Enter must begin a new line.
      const isWhole = !asked && offers.some(({ name }) => name.toUpperCase() === word.toUpperCase());
      const render = (item, _, { name, about }) => fill(item, name, about && el('small', {}, about));
      const list = isWhole ? [] : offers.map((each) => ({ ...each, render }));
      return { list, from: { line: to.line, ch: to.ch - word.length }, to };
    }
    editor.showHint({ hint, completeSingle: false, closeCharacters: /[^\p{L}\d_$#@]/u });
  }

  editor.on('inputRead', (_, { origin }) => {
    const { line, ch } = editor.getCursor();
    const inText = /string|comment/.test(editor.getTokenTypeAt({ line, ch }));
    const invited = INVITES_OFFERS.test(editor.getLine(line).slice(Math.max(0, ch - 130), ch));
    if (origin === '+input' && invited && !inText) offer(false);
  });
  editor.on('changes', () => {
    clearMarks();
    onChange(editor.getValue());
  });
  pageSignal().addEventListener('abort', () => editor.closeHint());
  // It measures itself, and the caller is about to put it on the page.
  queueMicrotask(() => editor.refresh());

  /**
   * The selection, or else the statement at the cursor.
   * @returns its `sql`, whether it is only a `part` of the text, and `markError(message)`
   */
  function chosen() {
    editor.closeHint();
    clearMarks();
    const all = editor.getValue();
    const [from, to] = ['from', 'to'].map((end) => editor.indexFromPos(editor.getCursor(end)));
    const range = from < to ? { from, to, alone: all.slice(from, to).trim() === all.trim() } : statementAt(all, from);
    const sql = all.slice(range.from, range.to).trim();
    const start = editor.posFromIndex(all.indexOf(sql, range.from));
    if (!range.alone) editor.markText(start, editor.posFromIndex(range.to), { className: 'ran' });

    function markError(message) {
      const [, line, column] = PLACE_OF_ERROR.exec(message) ?? [];
      if (!line || editor.getValue() !== all) return;
      const ch = Number(column) - 1 + (line === '1' ? start.ch : 0);
      const { anchor, head } = editor.findWordAt(editor.clipPos({ line: start.line + Number(line) - 1, ch }));
      editor.markText(anchor, head, { className: 'mistake' });
    }
    return { sql, part: !range.alone, markError };
  }

  return { element, chosen, focus: () => editor.focus() };
}

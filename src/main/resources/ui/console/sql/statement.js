// What the editor must know of a text that is still being typed: where its statements end, and which tables one names.
import { forEachToken } from './dialect.js';

export const NAME = String.raw`"(?:[^"]|"")+"|[\p{L}$#@][\p{L}\d_$#@]*`;
const TOKEN = new RegExp(String.raw`${NAME}|\S`, 'gu');
const WHOLE_NAME = new RegExp(`^(?:${NAME})$`, 'u');
const CLAUSES = ['SELECT', 'FROM', 'WHERE', 'GROUP', 'HAVING', 'ORDER', 'VALUES'];

/**
 * The statement at a place in the text. After a semicolon, that is the one which it ends, until the next one begins.
 * @returns its offsets `from` and `to`, its `code` with blanks for comments and strings, and whether it is `alone`
 */
export function statementAt(text, offset) {
  const statements = [];
  let statement = { from: 0, code: '' };
  let at = 0;
  forEachToken(text, (token, style) => {
    const semicolon = style === 'punctuation' && token.includes(';');
    if (semicolon) statements.push({ ...statement, to: at });
    at += token.length;
    if (semicolon) statement = { from: at, code: '' };
    else statement.code += style === 'comment' || style === 'string' ? ' '.repeat(token.length) : token;
  });
  statements.push({ ...statement, to: at });

  const filled = statements.filter(({ code }) => code.trim());
  const hasBegun = ({ from, code }) => from + code.search(/\S/) <= offset;
  return { ...(filled.findLast(hasBegun) ?? filled[0] ?? statements[0]), alone: filled.length <= 1 };
}

/** @returns each table's `schema`, if given, its `table` and `alias` as they are written, and the offset `to` its end */
export function tablesIn(code) {
  const tokens = [...code.matchAll(TOKEN)];
  const textAt = (index) => tokens[index]?.[0] ?? '';
  const wordAt = (index) => textAt(index).toUpperCase();
  const isName = (index) => WHOLE_NAME.test(textAt(index));
  // The clause that is open at each depth of parentheses.
  const clauses = [''];
  const tables = [];
  tokens.forEach((_, index) => {
    const word = wordAt(index);
    if (word === '(') clauses.push('');
    else if (word === ')' && clauses.length > 1) clauses.pop();
    else if (CLAUSES.includes(word)) clauses[clauses.length - 1] = word;

    const beginsTable = word === 'FROM' || word === 'JOIN' || (word === ',' && clauses.at(-1) === 'FROM');
    if (!beginsTable || !isName(index + 1)) return;
    const isQualified = ['.', '/'].includes(textAt(index + 2)) && isName(index + 3);
    const last = index + (isQualified ? 3 : 1);
    tables.push({
      schema: isQualified ? textAt(index + 1) : undefined,
      table: textAt(last),
      alias: textAt(last + (wordAt(last + 1) === 'AS' ? 2 : 1)),
      to: tokens[last].index + textAt(last).length,
    });
  });
  return tables;
}

// The names that can stand at the cursor. They come from the catalog tools, so they are only those the caller may see.
import { typeOf } from '../data/columns.js';
import { FUNCTIONS, KEYWORDS, sqlName } from './dialect.js';
import { NAME, statementAt, tablesIn } from './statement.js';

const MOST_TABLES = 8;
const MOST_OFFERS = 100;
const LONGEST_NAMES = 270;
const BEING_TYPED = new RegExp(String.raw`(?:(${NAME})\.)?([\p{L}\d_$#@]*)$`, 'u');

/**
 * @param read calls a catalog tool, and gives no rows where it cannot
 * @returns the `word` before the cursor, and `offers` for it, each with a `name`, the `text` to insert and an `about`
 */
export async function completions(text, offset, read) {
  const { from, code } = statementAt(text, offset);
  const before = code.padEnd(offset - from).slice(0, Math.max(0, offset - from));
  const [, qualifier, word] = BEING_TYPED.exec(before.slice(-LONGEST_NAMES));
  // The letter stands for the rest of the word, so that "FROM SALES." names a table too.
  const tables = tablesIn(`${before}x ${code.slice(before.length)}`);
  const typedTable = tables.find(({ to }) => to === before.length + 1);
  // An offer for a name that the user is making up would replace it at the next Enter.
  const lead = before.slice(0, before.length - word.length).trimEnd();
  const isNewName =
    word && !typedTable && (/\bAS$/i.test(lead.slice(-3)) || tables.some(({ to }) => to === lead.length));

  /** A list that is too long for one answer is narrowed by as few letters as will do, so that keystrokes share it. */
  async function list(tool, args) {
    let answer = await read(tool, args);
    for (let letters = 1; answer.truncated && letters <= word.length; letters++) {
      answer = await read(tool, { ...args, filter: `${word.slice(0, letters).toUpperCase()}*` });
    }
    return answer.data;
  }
  const libraries = async () => (await list('list_schemas', {})).map((row) => offer(row.schema_name, row.schema_text));
  const tablesOf = async (schema) =>
    (await list('list_tables', { schema })).map((row) => offer(row.table_name, row.table_text));
  const columnsOf = async ({ schema, table }) =>
    (await read('describe_table', { schema, table })).data.map((column) =>
      offer(column.column_name, [column.column_text, typeOf(column)].filter(Boolean).join(' · ')),
    );

  async function candidates() {
    if (isNewName) return [];
    if (typedTable?.schema) return tablesOf(typedTable.schema);
    if (typedTable) return [...(await libraries()), ...(await tablesOf(undefined))];
    const isMeant = ({ table, alias }) => [table, alias].some((name) => name.toUpperCase() === qualifier.toUpperCase());
    const meant = (qualifier ? tables.filter(isMeant) : tables).slice(0, MOST_TABLES);
    const columns = (await Promise.all(meant.map(columnsOf))).flat();
    return qualifier ? columns : [...columns, ...[...KEYWORDS, ...FUNCTIONS].map((name) => ({ name, text: name }))];
  }
  return { word, offers: ranked(await candidates(), word.toUpperCase()) };
}

function offer(name, about) {
  return { name, text: sqlName(name), about };
}

/** By the start of the name, and then by a word of the text, since few people know that IHAMT is the amount. */
function ranked(offers, word) {
  const byName = offers.filter(({ name }) => name.toUpperCase().startsWith(word));
  const byText =
    word.length > 2 ? offers.filter(({ about }) => ` ${about ?? ''}`.toUpperCase().includes(` ${word}`)) : [];
  const once = new Map([...byName, ...byText].map((each) => [each.text, each]));
  return [...once.values()].slice(0, MOST_OFFERS);
}

// A table's first rows. The address holds no SQL, so a link from elsewhere can ask for no more than this.
import { el } from '../../result/dom.js';
import { answerOf } from '../calls.js';
import { loading, pageSignal } from '../loading.js';
import { quoted } from '../names.js';
import { onSystem } from '../session.js';
import { sqlName } from '../sql/dialect.js';
import { queryLink } from '../sql/sheets.js';
import { historyLink } from './history.js';

const FIRST_ROWS = 100;

export function rowsTab(subject) {
  const { session, system, schema, name, described } = subject;
  const { main: endpoint } = session;
  const tool = endpoint.tool('execute_query');
  const place = onSystem(session, system);
  const args = { sql: `SELECT * FROM ${quoted(schema)}.${quoted(name)}`, limit: FIRST_ROWS, ...place };

  const filters = (described.filters ?? []).map(({ sql }) => sql);
  const where = filters.map((sql) => (filters.length > 1 ? `(${sql})` : sql)).join('\n  AND ');
  const sql = `SELECT *\nFROM ${sqlName(schema)}.${sqlName(name)}${where && `\nWHERE ${where}`}`;
  const about = `Up to ${FIRST_ROWS} rows, as they are stored.`;
  return [
    el('div.line', {}, el('p.muted', {}, about), el('a.button', queryLink(session, { sql, ...place }), 'Open in SQL')),
    loading(async () => {
      const result = await endpoint.call(tool.name, args, pageSignal());
      return answerOf({ endpoint, tool, args }, result, (row) => historyLink(subject, row));
    }),
  ];
}

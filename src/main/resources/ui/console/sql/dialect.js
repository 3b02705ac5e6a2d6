// Db2 for i SQL, as CodeMirror is to read it.
import { el } from '../../result/dom.js';
import { quoted } from '../names.js';

const words = (text) => text.trim().split(/\s+/);

/** With the special registers, since a column that has such a name needs quotes. */
export const KEYWORDS = words(`
  ALIAS ALL ALTER AND ANY AS ASC BETWEEN BY CASE CAST CHECK COLUMN COMMENT CONCAT CONSTRAINT CREATE CROSS CUBE CURRENT
  CURRENT_DATE CURRENT_PATH CURRENT_SCHEMA CURRENT_SERVER CURRENT_TIME CURRENT_TIMESTAMP CURRENT_TIMEZONE CURRENT_USER
  DEFAULT DELETE DESC DISTINCT DROP ELSE END ESCAPE EXCEPT EXCEPTION EXISTS FALSE FETCH FIRST FOR FOREIGN FROM FULL GROUP
  HAVING IN INDEX INNER INSERT INTERSECT INTO IS JOIN KEY LABEL LATERAL LEFT LIKE LIMIT NOT NULL OFFSET ON ONLY OR ORDER
  OUTER OVER PARTITION PRIMARY RCDFMT RECURSIVE REFERENCES RIGHT ROLLUP ROW ROWS SELECT SESSION_USER SET SOME SYSTEM_USER
  TABLE THEN TRUE UNION UNIQUE UPDATE USER USING VALUES VIEW WHEN WHERE WITH`);

export const FUNCTIONS = words(`
  ABS AVG BIGINT BLOB CHAR CHARACTER CLOB COALESCE COUNT DATE DAY DAYS DECFLOAT DECIMAL DENSE_RANK DIGITS DOUBLE GRAPHIC
  HEX INTEGER LAG LEAD LENGTH LISTAGG LOCATE LOWER MAX MIN MOD MONTH NULLIF NUMERIC QUARTER RANK REPLACE ROUND ROW_NUMBER
  RRN RTRIM SMALLINT SUBSTR SUM TIME TIMESTAMP TIMESTAMP_FORMAT TRIM UPPER VARCHAR VARCHAR_FORMAT VARGRAPHIC YEAR`);

const lookup = (list) => Object.fromEntries(list.map((word) => [word.toLowerCase(), true]));

export const MODE = {
  name: 'sql',
  keywords: lookup(KEYWORDS),
  builtin: lookup(FUNCTIONS),
  atoms: {},
  dateSQL: {},
  backslashStringEscapes: false,
  // Without - and /, or a run of operators would swallow the start of a comment.
  operatorChars: /^[*+%<>!=|]/,
  hooks: {
    // A delimited name, in which a quote or a semicolon means nothing.
    '"': (stream) => (stream.match(/^(?:[^"]|"")*"?/), 'variable-2'),
  },
};

/** A name from the catalog, in quotes if it needs them. */
export function sqlName(name) {
  const isPlain = /^[A-Z$#@][A-Z\d$#@_]*$/.test(name) && !KEYWORDS.includes(name);
  return isPlain ? name : quoted(name);
}

/** Calls back with each token's text and its style, which may be null. */
export function forEachToken(sql, onToken) {
  CodeMirror.runMode(sql, MODE, onToken);
}

/** As nodes, for SQL that is only shown. */
export function highlighted(sql) {
  const nodes = el('code');
  forEachToken(sql, (text, style) => nodes.append(style ? el(`span.cm-${style}`, {}, text) : text));
  return nodes;
}

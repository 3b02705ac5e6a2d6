// The names of libraries and tables, as addresses, tools and people write them.
import { el } from '../result/dom.js';
import { href } from './routes.js';

const TABLE_TYPES = {
  T: 'table',
  P: 'physical file',
  V: 'view',
  L: 'logical file',
  A: 'alias',
  M: 'materialized query',
};

export function quoted(name) {
  return `"${name.replaceAll('"', '""')}"`;
}

/** A name from the catalog as a tool takes it. Without quotes, the tool would make it upper case. */
export function spelled(name) {
  return name === name.toUpperCase() ? name : quoted(name);
}

/** Undoes `spelled`, for a name that a person may have written in lower case. */
export function unspelled(name) {
  return /^".+"$/.test(name) ? name.slice(1, -1).replaceAll('""', '"') : name.toUpperCase();
}

/** The library and the table of LIBRARY.TABLE. The names of old files can have a dot of their own. */
export function split(qualified) {
  const dot = qualified.indexOf('.');
  return [qualified.slice(0, dot), qualified.slice(dot + 1)];
}

/** @param names as the catalog has them: none, a library, or a library and a table */
export function dataHref(system, ...names) {
  return href('data', system, ...names.map(spelled));
}

export function tableLink(system, schema, table) {
  return el('a', { href: dataHref(system, schema, table) }, `${schema}.${table}`);
}

export function typeBadge(code) {
  return el('span.badge', {}, TABLE_TYPES[code] ?? code);
}

/** A row of list_tables or search_tables, as `tiles` takes it. */
export function tableTile(system, schema, row) {
  const { table_name: name, system_table_name: systemName, table_text: text, business_description: meaning } = row;
  return {
    href: dataHref(system, schema, name),
    title: name,
    text: [systemName !== name && systemName, text, meaning !== text && meaning].filter(Boolean).join(' · '),
    badge: typeBadge(row.table_type),
  };
}

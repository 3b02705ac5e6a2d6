// The one search box, and the page of what it finds.
import { blank, button, counted, el, joined, notice, pairList, warned } from '../result/dom.js';
import { facts } from '../result/facts.js';
import { heading, obstacle, page, systemSwitcher, tiles } from './layout.js';
import { loading } from './loading.js';
import { questionHref } from './metrics/address.js';
import { split, tableLink, tableTile, typeBadge } from './names.js';
import { currentQuery, goTo, href, withQuery } from './routes.js';
import { hasBuiltIn, readerOf } from './session.js';

const MOST_FILES = 12;
const MOST_NAMES = 60;
const QUALIFIED = /^([^\s./]+)[./](\S+)$/;

export function searchForm(session, words) {
  if (!['find_data', 'search_tables'].some((tool) => hasBuiltIn(session, tool))) return null;
  const label = 'Search the data';
  const input = el('input', { type: 'search', value: words, placeholder: label, 'aria-label': label, maxlength: 1000 });
  function onsubmit(event) {
    event.preventDefault();
    if (input.value.trim()) goTo(searchHref(session.system, input.value.trim()));
  }
  return el('form.search', { role: 'search', onsubmit }, input);
}

export function searchPage(session, system = session.system) {
  const { q: words = '' } = currentQuery();
  const [, schema, question = words] = QUALIFIED.exec(words) ?? [];
  const read = readerOf(session, system);
  const ranks = hasBuiltIn(session, 'find_data');
  const byName = () =>
    loading(async () => named(system, await read('search_tables', { filter: question, schema, limit: MOST_NAMES })));

  /** find_data reads whole words, and on a large system only some of the libraries. */
  async function ranked() {
    const found = await read('find_data', { question, schema, limit: MOST_FILES });
    const { data, warnings, unmatched_words: unmatched, searched_schemas: libraries } = found;
    const further = el(
      'p',
      {},
      button('Look for this text in all names', () => further.replaceWith(byName())),
    );
    return [
      warned(warnings),
      unmatched && data.length > 0 && notice('warning', null, `No file has these words: ${unmatched.join(', ')}.`),
      data.map((file) => hit(session, system, file)),
      el('p.muted', {}, `Searched: ${libraries.join(', ') || 'no library'}.`),
      session.main.tool('search_tables') && (data.length > 0 || question.length > 128 ? further : byName()),
    ];
  }

  const results = () => (ranks ? loading(ranked) : byName());
  return page(
    heading('Search', words && `Tables and files for “${words}”, the best first.`),
    systemSwitcher(session, system, (other) => searchHref(other, words)),
    obstacle(session, system, ranks ? [] : ['search_tables']) ??
      (words ? results() : blank('Nothing to look for', 'Type a name or a question in the box above.')),
  );
}

function searchHref(system, words) {
  return withQuery(href('find', system), { q: words });
}

function hit(session, system, file) {
  const { schema_name: schema, table_name: name, table_text: text, business_description: meaning } = file;
  const metricLink = (metric) => el('a', { href: questionHref(system, { metrics: [metric] }) }, metric);
  const columnOf = ({ column_name: column, column_text: words }) => (words ? `${column}: ${words}` : column);
  const details = Object.entries({
    Columns: file.matching_columns.length > 0 && facts(file.matching_columns.map(columnOf)),
    'Logical files': listed(file.logical_files.map(({ table }) => tableLink(system, ...split(table)))),
    Metrics: session.main.tool('query_metrics') && listed(file.metrics.map(metricLink)),
  }).filter(([, value]) => value);
  const size = file.row_count !== undefined && el('small', {}, `about ${counted(file.row_count, 'row')}`);
  return el(
    'article.card.stack.hit',
    {},
    el('div.line', {}, el('h2', {}, tableLink(system, schema, name)), typeBadge(file.table_type), size),
    (text || meaning) && el('p', {}, [...new Set([text, meaning])].filter(Boolean).join(' · ')),
    details.length > 0 && pairList(details),
  );
}

function listed(links) {
  return links.length > 0 && joined(links, ', ');
}

function named(system, { data, truncated }) {
  const links = data.map((row) => ({
    ...tableTile(system, row.schema_name, row),
    title: `${row.schema_name}.${row.table_name}`,
  }));
  return [
    el('h2.section', {}, 'By name or text'),
    links.length > 0 ? tiles(links) : blank('No name or text holds this'),
    truncated && el('p.muted', {}, `These are the first ${data.length}. Type more of the name to narrow them.`),
  ];
}

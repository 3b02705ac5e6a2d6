// Files come from export_query, so that they pass the same checks and audit as an agent's.
import { button, counted, el, fill, notice, warned } from '../result/dom.js';
import { resultOf } from '../result/result.js';
import { pageSignal, problem, waiting } from './loading.js';
import { fetchFile } from './mcp.js';

const FORMATS = { xlsx: 'Excel', csv: 'CSV' };
const EXPORT_PATH = /exports\/[\w-]+$/;

/**
 * The file that a result of export_query points to, if any.
 * @param remarks more about what the file holds
 */
export function downloads({ content, structuredContent: made }, ...remarks) {
  const link = content.find(({ type, uri }) => type === 'resource_link' && EXPORT_PATH.test(uri));
  if (!link) return null;
  // Beside the page, since the public address of the link can be one that the page's policy forbids.
  const [path] = EXPORT_PATH.exec(link.uri);
  const expiry = new Date(made.expiresAt);
  const life = el('span');
  const failure = el('div.stack');
  let left = made.downloadsAllowed;

  function tellLife() {
    fill(life, `The link works for ${counted(left, 'more download')}, until ${expiry.toLocaleTimeString()}.`);
  }

  function spend() {
    const advice = `${link.name} has expired, or was downloaded as often as it may be. Export it again.`;
    offer.replaceWith(notice('warning', 'The link is spent', el('p', {}, advice)));
  }

  /** A plain link could neither send the token, which EXPORT_REQUIRE_OWNER asks for, nor tell that it failed. */
  async function onclick(event) {
    event.preventDefault();
    try {
      const file = await fetchFile(path, 'GET');
      if (file) save(file, link.name);
      if (!file || --left === 0) spend();
      tellLife();
      fill(failure);
    } catch (error) {
      fill(failure, problem(error));
    }
  }

  /** Asking with HEAD spends nothing. If it fails, the download will say why. */
  async function check() {
    if (offer.isConnected && (await fetchFile(path, 'HEAD').catch(() => true)) === null) spend();
  }

  const holds = `It holds ${made.truncated ? 'only the first ' : ''}${counted(made.rowCount, 'row')}.`;
  const offer = el(
    'div.notice.good',
    { role: 'status' },
    el(
      'div.line',
      {},
      el('strong', {}, 'Your file is ready'),
      el('a.button.primary', { href: link.uri, download: true, onclick }, `Download ${link.name}`),
    ),
    el('p', {}, holds, ' ', remarks, life),
    failure,
  );
  tellLife();
  setTimeout(check);
  setTimeout(check, expiry - Date.now() + 1000);
  return offer;
}

/** Buttons that export the query behind a result, and put the link or the refusal in `place`. */
export function exportButtons({ endpoint, tool, args, result, isRearranged }, place) {
  const shown = result.structuredContent;
  const sql = { execute_query: args.sql, query_metrics: shown?.sql }[tool.name];
  if (typeof sql !== 'string' || !endpoint.tool('export_query')) return null;

  async function exportAs(format, maxRows) {
    const signal = pageSignal();
    const order = { sql, params: args.params, system: args.system, format, max_rows: maxRows };
    fill(place, waiting('Exporting…'));
    try {
      const exported = await endpoint.call('export_query', order, signal);
      const made = exported.structuredContent;
      if (exported.isError) fill(place, resultOf(exported));
      else fill(place, downloads(exported, differences(made)), warned(unsaid(made)));
    } catch (error) {
      if (!signal.aborted) fill(place, problem(error));
    }
  }

  /** Those of the result stand right below already. */
  const unsaid = ({ warnings = [] }) => warnings.filter((warning) => !shown.warnings?.includes(warning));

  /** An export runs the query again, with no limit, and knows nothing of the grid. */
  function differences({ rowCount, format }) {
    const count = counted(shown.data.length, 'row');
    const onlyThose = button(`Export only the first ${count}`, () => exportAs(format, shown.data.length));
    return [
      shown.truncated && rowCount > shown.data.length && [`That is more than the ${count} shown. `, onlyThose, ' '],
      isRearranged() && 'The filter and the sort order of the grid do not apply to the file. ',
    ];
  }

  return Object.entries(FORMATS).map(([format, name]) => button(`Export ${name}`, () => exportAs(format)));
}

function save(file, name) {
  const href = URL.createObjectURL(file);
  el('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

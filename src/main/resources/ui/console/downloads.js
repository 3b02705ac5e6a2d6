// Files come from export_query, so that they pass the same checks and audit as an agent's.
import { button, el, fill } from '../result/dom.js';
import { resultOf } from '../result/result.js';
import { problem } from './loading.js';
import { fetchFile, hasToken } from './mcp.js';

const FORMATS = { xlsx: 'Excel', csv: 'CSV' };

/** A link for each file that a result points to. */
export function downloads({ content }) {
  return content.filter(({ type, uri }) => type === 'resource_link' && /^https?:/.test(uri)).map(download);
}

function download({ uri, name }) {
  /** A plain link cannot send the token, which EXPORT_REQUIRE_OWNER asks for. */
  async function onclick(event) {
    if (!hasToken() || new URL(uri).origin !== location.origin) return;
    event.preventDefault();
    try {
      const href = URL.createObjectURL(await fetchFile(uri));
      el('a', { href, download: name }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      offer.replaceWith(problem(error));
    }
  }
  const offer = el(
    'div.notice.good.line',
    { role: 'status' },
    el('strong', {}, 'Your file is ready'),
    el('a.button.primary', { href: uri, download: true, onclick }, `Download ${name}`),
  );
  return offer;
}

/** Buttons that export the query behind a result, and put the link or the refusal in `place`. */
export function exportButtons(endpoint, tool, args, result, place) {
  const sql = { execute_query: args.sql, query_metrics: result.structuredContent?.sql }[tool.name];
  if (typeof sql !== 'string' || !endpoint.tool('export_query')) return null;

  async function exportAs(format) {
    fill(place, el('p.waiting', { role: 'status' }, 'Exporting…'));
    try {
      const exported = await endpoint.call('export_query', { sql, params: args.params, system: args.system, format });
      fill(place, exported.isError ? resultOf(exported) : [downloads(exported), warningsOf(exported)]);
    } catch (error) {
      fill(place, problem(error));
    }
  }
  return Object.entries(FORMATS).map(([format, name]) => button(`Export ${name}`, () => exportAs(format)));
}

function warningsOf({ structuredContent: { warnings } }) {
  return warnings && resultOf({ structuredContent: { warnings } });
}

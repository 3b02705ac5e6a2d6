// A list that may be longer than one answer of the server, so its filter asks the server too.
import { button, el, fill, searchBox, warned } from '../../result/dom.js';
import { matching, noTiles, tiles } from '../layout.js';
import { loading, pageSignal } from '../loading.js';

const PAGE_SIZE = 200;
const TYPING_PAUSE_MS = 300;

/**
 * @param list calls a tool with a `filter`, which may be undefined, a `limit` and an `offset`
 * @param linkOf makes a tile's link from a row
 */
export function listing(noun, list, linkOf) {
  const signal = pageSignal();
  const seen = new Map();
  const place = el('div');
  let timer;

  /** The server matches names and texts. Only here is it known what else a tile shows, such as its meaning. */
  async function rest(filter, offset, shown) {
    const { data, truncated, warnings = [] } = await list({ filter, limit: PAGE_SIZE, offset });
    const links = data.map(linkOf);
    links.forEach((link) => seen.set(link.href, link));
    const all = [...links, ...(filter ? matching([...seen.values()], filter) : [])];
    const fresh = all.filter(({ href }) => !shown.has(href) && shown.add(href));
    const more = el(
      'p',
      {},
      button('Show more', () => more.replaceWith(load(filter, offset + data.length, shown))),
    );
    return [
      // The button takes the place of the advice to an agent on how to go on.
      warned(warnings.filter((warning) => !(truncated && warning.includes('offset')))),
      shown.size > 0 ? tiles(fresh) : noTiles(noun, Boolean(filter)),
      truncated && more,
    ];
  }

  const load = (filter, offset, shown) => loading(() => rest(filter, offset, shown));
  const show = (words) => fill(place, load(words.trim() || undefined, 0, new Set()));
  function oninput({ target }) {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || show(target.value), TYPING_PAUSE_MS);
  }
  return [searchBox('input.find', `Filter ${noun}`, oninput), show('')];
}

// The states of anything that waits for the server: loading, loaded, failed, or in need of a token.
import { button, el, fill, notice } from '../result/dom.js';
import { resultOf } from '../result/result.js';

/** Sent to the window when the server wants a token. Its `detail` is the server's reason. */
export const TOKEN_WANTED = 'token-wanted';

/** A tool that answered with a failure. */
class ToolFailure extends Error {
  constructor(result) {
    super('The tool failed');
    this.result = result;
  }
}

/** A tool's `structuredContent`, for a page that lays it out itself. */
export async function ask(endpoint, name, args = {}) {
  const result = await endpoint.call(name, args);
  if (result.isError) throw new ToolFailure(result);
  return result.structuredContent;
}

/** An element that fills with what `work` gives, or with why it gave nothing. */
export function loading(work) {
  const place = el('div.stack');
  async function load() {
    fill(place, el('p.waiting', { role: 'status' }, 'Loading…'));
    try {
      fill(place, await work());
    } catch (error) {
      fill(place, problem(error), el('p', {}, button('Try again', load)));
    }
  }
  load();
  return place;
}

export function problem(error) {
  if (error.status === 401) dispatchEvent(new CustomEvent(TOKEN_WANTED, { detail: error.message }));
  if (error instanceof ToolFailure) return resultOf(error.result);
  return notice('error', error.status === 403 ? 'Not allowed' : 'That did not work', el('p', {}, error.message));
}

// The states of anything that waits for the server: loading, loaded, failed, or in need of a token.
import { button, el, fill, notice } from '../result/dom.js';
import { resultOf } from '../result/result.js';

/** Sent to the window when the server wants a token. Its `detail` is the server's reason. */
export const TOKEN_WANTED = 'token-wanted';

let visit = new AbortController();

/** A tool that answered with a failure. */
class ToolFailure extends Error {
  constructor(result) {
    super('The tool failed');
    this.result = result;
  }
}

/** Cancels what the open page is still asking for. */
export function leavePage() {
  visit.abort();
  visit = new AbortController();
}

/** Is aborted when the page that is open now is left. */
export function pageSignal() {
  return visit.signal;
}

/**
 * A tool's `structuredContent`, for a page that lays it out itself.
 * @param signal null for a call that outlasts the page
 */
export async function ask(endpoint, name, args = {}, signal = pageSignal()) {
  const result = await endpoint.call(name, args, signal);
  if (result.isError) throw new ToolFailure(result);
  return result.structuredContent;
}

/** An element that fills with what `work` gives, or with why it gave nothing. */
export function loading(work) {
  const place = el('div.stack');
  const signal = pageSignal();
  async function load() {
    fill(place, waiting('Loading…'));
    try {
      fill(place, await work());
    } catch (error) {
      if (!signal.aborted) fill(place, problem(error), el('p', {}, button('Try again', load)));
    }
  }
  load();
  return place;
}

export function waiting(words) {
  return el('p.waiting', { role: 'status' }, words);
}

export function problem(error) {
  if (error.status === 401) dispatchEvent(new CustomEvent(TOKEN_WANTED, { detail: error.message }));
  if (error instanceof ToolFailure) return resultOf(error.result);
  return notice('error', error.status === 403 ? 'Not allowed' : 'That did not work', el('p', {}, error.message));
}

// A call that the user started. It runs on while they look at other pages, and its own page shows it again.
import { blank, button, el, fill, notice } from '../result/dom.js';
import { resultOf } from '../result/result.js';
import { downloads, exportButtons } from './downloads.js';
import { pageSignal, problem } from './loading.js';

/** A result can take megabytes. */
const MOST_RESULTS_KEPT = 12;

/** @param place names where the call is shown. A place has one call, so this cancels one that still runs there */
export function startCall({ calls }, place, endpoint, tool, args) {
  calls.get(place)?.cancel();
  calls.delete(place);
  const ended = [...calls].filter(([, { running }]) => !running);
  ended.slice(0, -MOST_RESULTS_KEPT).forEach(([oldest]) => calls.delete(oldest));

  const controller = new AbortController();
  const started = performance.now();
  const call = { endpoint, tool, args, running: true, cancel: () => controller.abort() };
  call.ended = endpoint
    .call(tool.name, args, controller.signal)
    .then(
      (result) => ({ result, millis: Math.round(performance.now() - started), at: new Date() }),
      (error) => (controller.signal.aborted ? { cancelled: true } : { error }),
    )
    .finally(() => (call.running = false));
  calls.set(place, call);
  return call;
}

/**
 * Shows the call of a place, if it has one.
 * @param stillAsks whether the form, as it is now, asks what the given call asked
 * @returns the `actions` to end a form with, the `outcome` to put under it, `run(endpoint, tool, args)`, which gives
 *   the call, and `onEdit()` to call when the form changes
 */
export function callPanel(session, place, stillAsks) {
  const signal = pageSignal();
  const cancel = button('Cancel', () => session.calls.get(place).cancel(), { hidden: true });
  const status = el('span.muted', { role: 'status' }, 'Ctrl+Enter');
  const outcome = el('div.stack.outcome');
  const stale = notice('info', null, 'The question has changed. The answer below is still for the one before.');

  function onEdit() {
    const call = session.calls.get(place);
    if (!call || call.running || stillAsks(call)) stale.remove();
    else if (!stale.isConnected) outcome.prepend(stale);
  }

  function run(endpoint, tool, args) {
    const last = session.calls.get(place);
    if (last?.running && areSame(last.args, args)) return last;
    const call = startCall(session, place, endpoint, tool, args);
    follow(call).then(() => outcome.scrollIntoView({ block: 'nearest' }));
    return call;
  }

  async function follow(call) {
    cancel.hidden = !call.running;
    fill(status, call.running && el('span.waiting', {}, 'Running…'));
    fill(outcome);
    const { result, millis, at, cancelled, error } = await call.ended;
    // A chart needs its place to be on the page, which may still be in the making.
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted || session.calls.get(place) !== call) return;
    cancel.hidden = true;
    const by = call.args.system ? ` by ${call.args.system}` : '';
    fill(status, result && `Answered${by} in ${millis.toLocaleString('en')} ms, at ${at.toLocaleTimeString()}`);
    if (cancelled) fill(outcome, blank('Cancelled', 'The server was told to stop the call.'));
    else fill(outcome, error ? problem(error) : [answerOf(call, result), asSent(result)]);
    onEdit();
  }

  if (session.calls.has(place)) follow(session.calls.get(place));
  return { actions: el('div.actions', {}, el('button.primary', {}, 'Run'), cancel, status), outcome, run, onEdit };
}

export function areSame(args, others) {
  const text = (some) =>
    JSON.stringify(
      Object.entries(some)
        .filter(([, value]) => value !== undefined)
        .sort(([a], [b]) => a.localeCompare(b)),
    );
  return text(args) === text(others);
}

/** A result with its files, and with buttons that export it. */
export function answerOf({ endpoint, tool, args }, result, rowActions) {
  const exported = el('div.stack');
  const actions = (isRearranged) => exportButtons({ endpoint, tool, args, result, isRearranged }, exported);
  return [downloads(result), exported, resultOf(result, { sql: args.sql, actions, rowActions })];
}

/** A form that Ctrl+Enter submits from any field. The browser must not offer its values to the next person. */
export function callForm(onSubmit, attributes, ...content) {
  function onsubmit(event) {
    event.preventDefault();
    onSubmit();
  }
  const onkeydown = ({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && form.requestSubmit();
  const form = el('form.card.stack', { ...attributes, autocomplete: 'off', onsubmit, onkeydown }, content);
  return form;
}

/** Filled only when opened: laying out megabytes of text is slow. */
function asSent({ content }) {
  const text = el('pre.wrapped', { tabindex: 0 });
  const ontoggle = () => fill(text, content.map((item) => item.text ?? item.uri).join('\n\n'));
  return el('details.as-sent', { ontoggle }, el('summary', {}, 'The text that an agent receives'), text);
}

// The page on which figures are asked for. Its address is the question, so a question can be kept and sent.
import { blank, el, notice, warned } from '../../result/dom.js';
import { areSame, callForm, callPanel } from '../calls.js';
import { heading, obstacle, page, systemSwitcher } from '../layout.js';
import { loading, pageSignal } from '../loading.js';
import { currentQuery, href } from '../routes.js';
import { onSystem, sharingReaderOf } from '../session.js';
import { keepTyped, typed } from '../typed.js';
import { NO_QUESTION, argumentsOf, questionHref, questionOf } from './address.js';
import { pickers } from './pickers.js';

/** One place for all questions, so that a new one cancels the one before. */
const PLACE = 'metrics';

export function metricsPage(session, system = session.system) {
  const signal = pageSignal();
  const asked = questionOf(currentQuery());
  async function content() {
    const menu = await sharingReaderOf(session, system)('list_metrics', {});
    signal.throwIfAborted();
    if (menu.data.length === 0) return blank('No metrics', menu.warnings?.join(' '));
    const damaged = el('p', {}, 'A part of it is cut off or unknown, so nothing was asked.');
    return [
      !asked && notice('error', 'The address is not a whole question', damaged),
      questionForm(session, system, menu, asked ?? NO_QUESTION),
      warned(menu.warnings),
    ];
  }
  return page(
    heading('Metrics', 'Pick figures that the business has defined. The server writes the SQL.'),
    systemSwitcher(session, system, (other) => (asked ? questionHref(other, asked) : href('metrics', other))),
    obstacle(session, system, ['list_metrics', 'query_metrics']) ?? loading(content),
  );
}

function questionForm(session, system, menu, asked) {
  const { main, calls } = session;
  const tool = main.tool('query_metrics');
  const address = questionHref(system, asked);
  const args = { ...argumentsOf(asked, tool), ...onSystem(session, system) };
  if (!areSame(calls.get(PLACE)?.args ?? {}, args)) {
    calls.get(PLACE)?.cancel();
    calls.delete(PLACE);
  }
  const question = structuredClone(typed(address) ?? asked);
  const isAsked = () => questionHref(system, question) === address;
  const { actions, outcome, run, onEdit } = callPanel(session, PLACE, isAsked);
  if (asked.metrics.length > 0 && !calls.has(PLACE)) run(main, tool, args);

  function onChange() {
    keepTyped(address, question);
    onEdit();
  }
  function submit() {
    if (question.metrics.length === 0) return form.querySelector('select').focus();
    keepTyped(address, undefined);
    if (isAsked()) run(main, tool, args);
    else location.hash = questionHref(system, question);
  }
  const form = callForm(submit, {}, pickers(menu, question, onChange), actions);
  return [form, outcome];
}

// Each system's state. Looking contacts none of them; a check is an ordinary tool call.
import { button, el, fill } from '../result/dom.js';
import { card } from './layout.js';
import { problem } from './loading.js';
import { readerOf, systemStates } from './session.js';

const STATES = {
  up: ['good', 'Up'],
  down: ['error', 'Down'],
  sign_on_refused: ['error', 'Sign-on refused'],
  not_contacted: ['info', 'Not contacted yet'],
};

/** The first that the caller has is used. A query comes first, since a list may come from the server's cache. */
const PROBES = [
  ['execute_query', { sql: 'SELECT 1 FROM SYSIBM.SYSDUMMY1' }],
  ['list_schemas', {}],
];

/** @returns its `element`, and `renew()` to show the latest states */
export function systemsCard(session, onChecked) {
  const [probe, args] = PROBES.find(([name]) => session.main.tool(name)) ?? [];
  const lines = new Map(session.systems.map((system) => [system, systemLine(system)]));
  const failure = el('div.stack');

  function systemLine(system) {
    const state = el('span', { role: 'status' });
    const checker = probe && button('Check', () => check(system), { 'aria-label': `Check ${system}` });
    return { state, element: el('div.line', {}, el('strong', {}, system), state, checker) };
  }

  async function check(system) {
    fill(lines.get(system).state, el('span.waiting', {}, 'Checking…'));
    fill(failure);
    await readerOf(session, system)(probe, args).catch(report);
    if (!failure.isConnected) return;
    await renew();
    onChecked();
  }

  async function renew() {
    for (const { name, state } of (await systemStates(session).catch(report)) ?? []) {
      const [tone, words] = STATES[state] ?? ['info', state];
      if (lines.has(name)) fill(lines.get(name).state, el(`span.badge.state.${tone}`, {}, words));
    }
  }

  function report(error) {
    if (failure.isConnected) fill(failure, problem(error));
  }

  renew();
  const elements = [...lines.values()].map(({ element }) => element);
  return { element: card('Systems', el('div.system.stack', {}, elements, failure)), renew };
}

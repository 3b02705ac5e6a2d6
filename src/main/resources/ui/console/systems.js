// Each system's state. Looking contacts none of them; a check is an ordinary tool call.
import { button, el, fill } from '../result/dom.js';
import { card } from './layout.js';
import { ask, loading, problem } from './loading.js';
import { onSystem, systemStates } from './session.js';

const STATES = {
  up: ['good', 'Up'],
  down: ['error', 'Down'],
  sign_on_refused: ['error', 'Sign-on refused'],
  not_contacted: ['info', 'Not contacted yet'],
  unknown: ['info', 'State unknown'],
};

/** The first that the caller has is used. A query comes first, since a list may come from the server's cache. */
const PROBES = [
  ['execute_query', { sql: 'SELECT 1 FROM SYSIBM.SYSDUMMY1' }],
  ['list_schemas', {}],
];

export function systemsCard({ main, systems }) {
  return card(
    'Systems',
    loading(async () => {
      const states = await systemStates();
      return systems.map((system) => systemLine(main, system, states[system]));
    }),
  );
}

function systemLine(endpoint, system, firstState) {
  const [probe, args] = PROBES.find(([name]) => endpoint.tool(name)) ?? [];
  const state = el('span', { role: 'status' }, badge(firstState));
  const failure = el('div');
  const checker = probe && button('Check', check, { 'aria-label': `Check ${system}` });

  async function check() {
    fill(state, el('span.waiting', {}, 'Checking…'));
    fill(failure);
    try {
      await ask(endpoint, probe, { ...args, ...onSystem(endpoint.tool(probe), system) });
      fill(state, badge('up'));
    } catch (error) {
      fill(failure, problem(error));
      fill(state, badge((await systemStates())[system]));
    }
  }

  return el('div.system', {}, el('div.line', {}, el('strong', {}, system), state, checker), failure);
}

function badge(state) {
  const [tone, words] = STATES[state] ?? STATES.unknown;
  return el(`span.badge.state.${tone}`, {}, words);
}

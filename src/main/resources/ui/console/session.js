// What the console holds for one token: the server's tools, the caller's systems, and the calls and lists so far.
import { ask } from './loading.js';
import { handshake, openEndpoint } from './mcp.js';

const REMEMBER_MS = 60_000;
/** A tool from YAML can take the name of one of these. Only the built-in tool has this field in its result. */
const OWN_FIELDS = { find_data: 'searched_schemas', row_history: 'available_from', where_used: 'not_seen' };

/**
 * @returns the `endpoints` and the `main` one of them; the caller's `id`, the names of their `systems`, and the
 *   `system` on which they last worked. The SQL page adds the `sheet` that was last open
 */
export async function openSession() {
  const main = await openEndpoint('mcp');
  const ibm = await openEndpoint('ibmi/mcp').catch(unlessAbsent);
  const systems = main.caller.systems.map(({ name }) => name);
  const endpoints = [main, ibm].filter(Boolean);
  return { main, endpoints, id: main.caller.id, systems, system: systems[0], calls: new Map(), answers: new Map() };
}

export function closeSession({ calls }) {
  calls.forEach((call) => call.cancel());
}

export function hasBuiltIn({ main }, name) {
  const tool = main.tool(name);
  return Boolean(name in OWN_FIELDS ? tool?.outputSchema?.properties?.[OWN_FIELDS[name]] : tool);
}

/** The `name` and last known `state` of each of the caller's systems. */
export async function systemStates({ main }) {
  return (await handshake(main.path)).caller.systems;
}

/** Always named where there is a choice: a tool that roles grant only elsewhere must refuse, not answer from there. */
export function onSystem({ systems }, system) {
  return systems.length > 1 ? { system } : {};
}

/** Calls tools on one system, for the page that is open. */
export function readerOf(session, system) {
  return (tool, args) => ask(session.main, tool, { ...args, ...onSystem(session, system) });
}

/** Like `readerOf`, but pages and keystrokes share an answer for a minute. For names and definitions, not for rows. */
export function sharingReaderOf(session, system) {
  const { main, answers } = session;
  return (tool, args) => {
    const key = JSON.stringify([system, tool, args]);
    if (!answers.has(key)) {
      const answer = ask(main, tool, { ...args, ...onSystem(session, system) }, null);
      const drop = () => answers.delete(key);
      answer.then(() => setTimeout(drop, REMEMBER_MS), drop);
      answers.set(key, answer);
    }
    return answers.get(key);
  };
}

function unlessAbsent(error) {
  if (error.status !== 404) throw error;
}

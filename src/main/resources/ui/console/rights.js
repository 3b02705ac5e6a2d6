// What the caller may do: the tools on offer, and the roles, libraries, masks and row rules that whoami names.
import { counted, el, fill, warned } from '../result/dom.js';
import { facts } from '../result/facts.js';
import { card } from './layout.js';
import { ask, loading } from './loading.js';
import { href } from './routes.js';

/**
 * @param onAsked is told when whoami has answered, for which it may have contacted the systems
 * @returns its `element`, and `renew()` to ask again
 */
export function rightsCard({ main, endpoints }, onAsked) {
  const tools = endpoints.flatMap((endpoint) => endpoint.tools);
  const writing = tools.filter(({ annotations }) => annotations?.readOnlyHint === false).length;
  const changes = writing === 0 ? 'None of them changes anything.' : `${writing} of them can make changes.`;
  const absent = 'Roles, masks and row rules are not shown, since the tool whoami is not offered to you.';
  const place = el('div');

  async function load() {
    const rights = await ask(main, 'whoami');
    await onAsked();
    return report(rights);
  }
  const renew = () => fill(place, main.tool('whoami') ? loading(load) : el('p.muted', {}, absent));
  const link = el('a', { href: href('tools') }, counted(tools.length, 'tool'));
  return { element: card('Your rights', el('p', {}, 'You can call ', link, `. ${changes}`), renew()), renew };
}

function report({ identity, profile, policy, roles, systems, warnings }) {
  return [
    facts({
      'Signed in as': identity,
      ...(profile && { 'User profile': profile }),
      Roles: policy ? roles : 'None are defined: all callers have the same rights',
    }),
    systems.map((share) => onSystem(share, systems.filter(({ system }) => system === share.system).length > 1)),
    warned(warnings),
  ];
}

/** @param byTool whether other tools have other rights on the same system */
function onSystem({ system, tools, libraries, tables, masks, row_rules: rules }, byTool) {
  const limits = facts({
    System: system,
    ...(byTool && { Through: tools }),
    Libraries: libraries.includes('*') ? 'All' : libraries,
    ...(tables && { Tables: tables }),
    Masked: masks.map(
      ({ column, rule, except }) => `${column} (${rule}${except ? `, except ${except.join(', ')}` : ''})`,
    ),
    'Row rules': rules.map(({ table, role, condition }) => `${table}: ${oneLine(condition ?? 'not shown')} (${role})`),
  });
  const faults = [...masks, ...rules]
    .filter((limit) => limit.not_in_force)
    .map(({ column, table, not_in_force: reason }) => `Not in force on ${column ?? table}: ${reason}`);
  return el('div.share.stack', {}, limits, warned(faults));
}

function oneLine(condition) {
  return condition.trim().replace(/\s*\n\s*/g, ' ');
}

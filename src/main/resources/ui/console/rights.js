// What the caller may do: the tools on offer, and the roles, libraries, masks and row rules that whoami names.
import { counted, el } from '../result/dom.js';
import { facts } from '../result/facts.js';
import { card, warned } from './layout.js';
import { ask, loading } from './loading.js';
import { href } from './routes.js';

export function rightsCard({ main, endpoints }) {
  const tools = endpoints.flatMap((endpoint) => endpoint.tools);
  const writing = tools.filter(({ annotations }) => annotations?.readOnlyHint === false).length;
  const changes = writing === 0 ? 'None of them changes anything.' : `${writing} of them can make changes.`;
  return card(
    'Your rights',
    el('p', {}, 'You can call ', el('a', { href: href('tools') }, counted(tools.length, 'tool')), `. ${changes}`),
    main.tool('whoami')
      ? loading(async () => report(await ask(main, 'whoami')))
      : el('p.muted', {}, 'Roles, masks and row rules are not shown, since the tool whoami is not offered to you.'),
  );
}

function report({ identity, policy, roles, systems, warnings }) {
  return [
    facts({ 'Signed in as': identity, Roles: policy ? roles : 'None are defined: all callers have the same rights' }),
    systems.map((share) => onSystem(share, systems.filter(({ system }) => system === share.system).length > 1)),
    warned(warnings),
  ];
}

/** @param byTool whether other tools have other rights on the same system */
function onSystem({ system, tools, libraries, masks, row_rules: rules }, byTool) {
  const limits = facts({
    System: system,
    ...(byTool && { Through: tools }),
    Libraries: libraries.includes('*') ? 'All' : libraries,
    Masked: masks.map(({ column, rule }) => `${column} (${rule})`),
    'Row rules': rules.map(({ table, role, condition }) => `${table}: ${condition ?? 'not shown'} (${role})`),
  });
  return el('div.share', {}, limits);
}

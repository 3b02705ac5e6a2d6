// A table between its neighbours: on the left those of which a row has one, and on the right all others.
import { el } from '../../result/dom.js';
import { dataHref } from '../names.js';

/** @param relations as relations.js gathers them */
export function diagram({ system, schema, name, described }, relations) {
  const leadsToOne = ({ cardinality }) => cardinality?.endsWith('-to-one');
  const [left, right] = [relations.filter(leadsToOne), relations.filter((relation) => !leadsToOne(relation))];
  const key = described.key && el('small', {}, `key ${described.key.join(', ')}`);
  const centre = el('div.node.centre', {}, el('strong', {}, `${schema}.${name}`), key);

  function node({ table, join, cardinality, notes }) {
    const conditions = join.map(([here, there]) => el('code', {}, `${name}.${here} = ${there}`));
    const about = el('small', {}, [cardinality?.replaceAll('-', ' '), ...notes].filter(Boolean).join(' · '));
    const address = `${dataHref(system, ...table)}/relations`;
    return el('li', {}, el('a.node', { href: address }, el('strong', {}, table.join('.')), conditions, about));
  }
  return el(
    'div.diagram',
    { role: 'group', 'aria-label': `The relations of ${name}` },
    el('ul', {}, left.map(node)),
    lines(left.length, 0),
    centre,
    lines(right.length, 100),
    el('ul', {}, right.map(node)),
  );
}

/** A side's nodes share its height equally, so their places are known in hundredths and nothing is measured. */
function lines(count, x) {
  const line = (_, index) => {
    const y = (100 * (index + 0.5)) / count;
    return el('path', { d: `M ${x} ${y} C 50 ${y} 50 50 ${100 - x} 50` });
  };
  const drawing = { viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': 'true' };
  return el('div.lines', {}, el('svg', drawing, Array.from({ length: count }, line)));
}

// A table between its neighbours: on the left those of which a row has one, and on the right all others.
import { el } from '../../result/dom.js';
import { dataHref } from '../names.js';

const MOST_CENTRED = 5;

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

  // A column's slots share its height equally, so each node's place is known in hundredths and nothing is measured.
  // In a tall diagram all columns start at the top, or the table itself would be out of sight.
  const tallest = Math.max(left.length, right.length);
  const slotsFor = (count) => (tallest > MOST_CENTRED ? tallest : count);
  const heightOf = (index, count) => (100 * (index + 0.5)) / slotsFor(count);

  function column(nodes) {
    const list = el('ul', {}, nodes);
    list.style.setProperty('--slots', slotsFor(nodes.length));
    return list;
  }
  function lines(side, x) {
    const middle = heightOf(0, 1);
    const line = (y) => el('path', { d: `M ${x} ${y} C 50 ${y} 50 ${middle} ${100 - x} ${middle}` });
    const drawing = { viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': 'true' };
    return el(
      'div.lines',
      {},
      el(
        'svg',
        drawing,
        side.map((_, index) => line(heightOf(index, side.length))),
      ),
    );
  }
  return el(
    'div.diagram',
    { role: 'group', 'aria-label': `The relations of ${name}` },
    column(left.map(node)),
    lines(left, 0),
    column([el('li', {}, centre)]),
    lines(right, 100),
    column(right.map(node)),
  );
}

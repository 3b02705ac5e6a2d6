// The lists from which a question is put together. They offer only the dimensions that suit every chosen metric.
import { button, el, fill, select } from '../../result/dom.js';
import { conditionLine, newCondition } from './conditions.js';

const PERIODS = ['day', 'week', 'month', 'quarter', 'year', 'fiscal_quarter', 'fiscal_year'];
const COMPARISONS = [
  ['', 'nothing'],
  ['previous_year', 'the year before'],
  ['previous_period', 'the period before'],
];

/**
 * @param menu the result of list_metrics
 * @param question is changed in place, and `onChange` is told
 */
export function pickers({ data: metrics, dimensions }, question, onChange) {
  const element = el('div.pickers');
  const metricNamed = (wanted) => metrics.find(({ name }) => name === wanted);
  const dimensionNamed = (wanted) => dimensions.find(({ name }) => name === wanted);
  const nameOf = (split) => split.split(':')[0];

  function edited() {
    // A chart that came with the address names columns which the question may no longer have.
    question.chart = undefined;
    onChange();
  }

  /** Makes the fields anew, and gives the focus back to the one that had it. */
  function change(changes = {}) {
    Object.assign(question, changes);
    question.per = question.by.length > 1 ? question.per.filter((split) => question.by.includes(split)) : [];
    if (!orders().some(([order]) => order === question.order)) question.order = undefined;
    edited();
    const focused = document.activeElement.ariaLabel;
    draw();
    const fields = [...element.querySelectorAll('[aria-label]')];
    (fields.find(({ ariaLabel }) => ariaLabel === focused) ?? fields[0]).focus();
  }

  function orders() {
    const compared = question.compare ? question.metrics.map((name) => `${name}_change_pct`) : [];
    return [...question.metrics, ...compared].flatMap((name) => [
      [`${name} desc`, `${name}, largest first`],
      [`${name} asc`, `${name}, smallest first`],
    ]);
  }

  function addMetric({ name, only_by: onlyBy = [] }) {
    const settled = [...question.by.map(nameOf), ...question.where.map(({ dimension }) => dimension)];
    const needed = onlyBy.filter((dimension) => !settled.includes(dimension));
    change({ metrics: [...question.metrics, name], by: [...question.by, ...needed] });
  }

  function splitChip(split, index) {
    const [name, period = 'day'] = split.split(':');
    const onchange = ({ target }) => change({ by: question.by.with(index, `${name}:${target.value}`) });
    const periods = PERIODS.map((each) => [each, each.replace('_', ' ')]);
    const choice =
      dimensionNamed(name)?.kind === 'date' && select({ 'aria-label': `Period of ${name}`, onchange }, periods, period);
    return chip(name, () => change({ by: question.by.toSpliced(index, 1) }), choice);
  }

  function conditionAt(condition, index) {
    const removed = () => change({ where: question.where.toSpliced(index, 1) });
    return conditionLine(condition, dimensionNamed(condition.dimension), { edited, reshaped: change, removed });
  }

  /** A value from the address that the list lacks is still shown, since it is part of the question. */
  function choice(label, choices, chosen = '', changed) {
    const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
    return select({ 'aria-label': label, onchange: ({ target }) => change(changed(target.value)) }, all, chosen);
  }

  function draw() {
    const { by, where, per, top, compare, cumulative, order } = question;
    const chosen = question.metrics.map(metricNamed).filter(Boolean);
    const suited = dimensions.filter(({ name }) => chosen.every((metric) => metric.dimensions.includes(name)));
    const metricChip = (name, index) => chip(name, () => change({ metrics: question.metrics.toSpliced(index, 1) }));
    const addSplit = ({ name, kind }) => change({ by: [...by, kind === 'date' ? `${name}:month` : name] });
    const addCondition = (dimension) => change({ where: [...where, newCondition(dimension)] });
    const running = { type: 'checkbox', checked: cumulative, 'aria-label': 'Running total' };
    const count = { type: 'number', min: 1, value: top, placeholder: 'all', 'aria-label': 'Top rows' };
    function oninput({ target }) {
      question.top = target.value || undefined;
      edited();
    }
    fill(
      element,
      row(
        'Metrics',
        question.metrics.map(metricChip),
        adder(
          'Add a metric',
          metrics.filter((metric) => !chosen.includes(metric)),
          addMetric,
        ),
      ),
      row(
        'Split by',
        by.map(splitChip),
        adder(
          'Add a dimension',
          suited.filter(({ name }) => !by.map(nameOf).includes(name)),
          addSplit,
        ),
      ),
      row('Only where', where.map(conditionAt), adder('Add a condition', suited, addCondition)),
      row(
        'Compare with',
        choice('Compare with', COMPARISONS, compare, (value) => ({ compare: value })),
        el(
          'label.tick',
          {},
          el('input', { ...running, onchange: () => change({ cumulative: !cumulative }) }),
          'Running total',
        ),
      ),
      row(
        'Keep the top',
        el('input', { ...count, oninput }),
        by.length > 1 &&
          choice(
            'Top of each',
            [['', 'of all rows'], ...by.map((split) => [split, `of each ${split}`])],
            per.join(),
            (value) => ({ per: value ? value.split(',') : [] }),
          ),
        choice('Order', [['', 'in the usual order'], ...orders()], order, (value) => ({ order: value })),
      ),
    );
  }

  draw();
  return element;
}

function row(title, ...fields) {
  return [el('span.caption', {}, title), el('div.line', { role: 'group' }, fields)];
}

function chip(name, onRemove, more) {
  return el('span.chip', {}, name, more, button('×', onRemove, { 'aria-label': `Remove ${name}` }));
}

function adder(label, items, onPick) {
  const choices = items.map(({ name, description }) => [name, description ? `${name}: ${description}` : name]);
  const onchange = ({ target }) => onPick(items.find(({ name }) => name === target.value));
  return (
    items.length > 0 && select({ class: 'adder', 'aria-label': label, onchange }, [['', `${label}…`], ...choices], '')
  );
}

// One condition of a question: a dimension, an operator that suits it, and its values.
import { button, el, select } from '../../result/dom.js';

const OPERATORS = {
  '=': 'is',
  '!=': 'is not',
  between: 'is between',
  '>=': 'is at least',
  '<=': 'is at most',
  contains: 'contains',
  is_null: 'is empty',
  is_not_null: 'is not empty',
};
const UNSUITED = { code: ['between', '>=', '<='], date: ['contains'], number: ['contains'] };
const FIXED_COUNTS = { between: 2, '>=': 1, '<=': 1, is_null: 0, is_not_null: 0 };

export function newCondition({ name, labels }) {
  return { dimension: name, op: '=', values: labels ? [] : [''] };
}

/**
 * @param condition is changed in place
 * @param on `edited()` when only a value has changed, `reshaped()` when the fields must be made anew, and `removed()`
 */
export function conditionLine(condition, { kind, labels } = {}, on) {
  const { dimension, op, values } = condition;
  const operators = Object.entries({ ...OPERATORS, [op]: OPERATORS[op] ?? op }).filter(
    ([name]) => name === op || !UNSUITED[kind]?.includes(name),
  );
  const ticksLabels = (operator) => labels && (operator === '=' || operator === '!=');

  function onchange({ target: { value: operator } }) {
    const kept = ticksLabels(operator) === ticksLabels(op) ? condition.values : [];
    const count = FIXED_COUNTS[operator] ?? Math.max(kept.length, ticksLabels(operator) ? 0 : 1);
    condition.op = operator;
    condition.values = Array.from({ length: count }, (_, index) => kept[index] ?? '');
    on.reshaped();
  }

  function tick(label) {
    function onchange({ target }) {
      condition.values = [...condition.values.filter((value) => value !== label), ...(target.checked ? [label] : [])];
      on.edited();
    }
    return el('label.tick', {}, el('input', { type: 'checkbox', checked: values.includes(label), onchange }), label);
  }

  function input(value, index) {
    function oninput({ target }) {
      values[index] = target.value;
      on.edited();
    }
    const placeholder = kind === 'date' && '2025, 2025-Q1, 2025-01';
    const attributes = {
      value,
      placeholder,
      required: true,
      'aria-label': `Value ${index + 1} of ${dimension}`,
      oninput,
    };
    return [index > 0 && el('span.muted', {}, op === 'between' ? 'and' : 'or'), el('input', attributes)];
  }

  const resize = (text, label, change) => button(text, () => (change(), on.reshaped()), { 'aria-label': label });
  const isOpenList = !(op in FIXED_COUNTS);
  return el(
    'div.condition',
    {},
    el('strong', {}, dimension),
    select({ 'aria-label': `Test of ${dimension}`, onchange }, operators, op),
    ticksLabels(op)
      ? [...new Set([...labels, ...values])].map(tick)
      : [
          values.map(input),
          isOpenList && resize('+', `One more value of ${dimension}`, () => values.push('')),
          isOpenList && values.length > 1 && resize('−', `One value fewer of ${dimension}`, () => values.pop()),
        ],
    button('×', on.removed, { 'aria-label': `Remove the condition on ${dimension}` }),
  );
}

// The chart type `kpi`: each measure as a large figure, the first against its target.
import { counted, el } from './dom.js';
import { compareNumbers, grouped } from './exact.js';
import { numbersOf, pointOf } from './series.js';

export function figures({ y, target, addsUp }, rows) {
  const hasOneValue = (field) => rows.length === 1 || addsUp(field);

  function figure(measure, index) {
    if (!hasOneValue(measure))
      return tile(`Range of ${measure.name} in ${counted(rows.length, 'row')}`, rangeOf(measure));
    const point = pointOf(rows, measure);
    const goal = index === 0 && target && hasOneValue(target) && pointOf(rows, target);
    const share = point && goal?.value ? ((100 * point.value) / goal.value).toFixed(1) : null;
    const summed = (field) => (rows.length > 1 && field.role !== 'count' ? `Sum of ${field.name}` : field.name);
    return tile(summed(measure), point?.text, share && `${share}% of ${summed(target)} ${goal.text}`);
  }

  function rangeOf(measure) {
    const numbers = numbersOf(rows, measure).sort(compareNumbers);
    return numbers.length > 0 ? `${grouped(numbers[0])} to ${grouped(numbers.at(-1))}` : undefined;
  }
  return el('dl.figures', {}, y.map(figure));
}

function tile(name, text = 'null', remark) {
  const element = el('div', {}, el('dt', {}, name), el('dd', {}, text), remark && el('dd.muted', {}, remark));
  element.style.setProperty('--length', text.length);
  return element;
}

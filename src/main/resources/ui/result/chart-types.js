// Each type of chart as { type, labels, datasets, scales, notes }, in the terms of Chart.js.
// A dataset's `texts` are what its tooltips show. The notes say all that was added up or left out.
import { labelAxis, timeAxis, valueAxis } from './axes.js';
import { counted } from './dom.js';
import { binsOf, groupsOf, largestFirst, numbersOf, placesOf, pointOf, seriesOf, withOther } from './series.js';

const MOST_BARS = 40;
const MOST_STEPS = 100;
const MOST_SLICES = 6;
const MOST_MARKED_POINTS = 24;
const POINT_IN_TIME = /^\d{4}-\d\d(-\d\d([ T].*)?)?$/;
const PERIOD = /^(?:FY)?(\d{4})(?:-Q(\d)|-W(\d\d))?$/;

const DRAWINGS = { bar, line, area: line, pie, doughnut: pie, scatter, pareto, waterfall, histogram };

/** `kpi` is shown as figures, and so has no drawing. */
export const CHART_TYPES = [...Object.keys(DRAWINGS), 'kpi'];

/** @param colors `series`, `rest`, `up`, `down` and `text` of the present theme */
export function drawingOf(plan, rows, colors) {
  return DRAWINGS[plan.type](plan, rows, colors);
}

function bar(plan, rows, colors) {
  const all = placesOf(plan, rows);
  const places = all.slice(0, MOST_BARS);
  const series = seriesOf(plan, rows);
  const datasets = series.map((each, index) => ({
    ...dataset(each.label, pointsOf(each, places)),
    backgroundColor: colorOf(each, index, colors),
  }));
  const goals = targets(plan, series, places, colors);
  const [across, along] = plan.horizontal ? ['y', 'x'] : ['x', 'y'];
  return {
    type: 'bar',
    indexAxis: across,
    labels: labelsOf(places),
    datasets: [...datasets, ...goals],
    scales: { [across]: labelAxis(plan), [along]: valueAxis(plan, areWhole(datasets)) },
    notes: [
      all.length > MOST_BARS && `The chart shows the first ${MOST_BARS} of ${counted(all.length, 'value')}.`,
      ...seriesNotes(plan, rows, series, places, datasets),
    ],
  };
}

function line(plan, rows, colors) {
  const dated = plan.x.role === 'date';
  const undated = rows.filter((row) => dated && plan.x.label(row) === null);
  const places = placesOf(plan, rows).filter(({ key }) => !(dated && key === null));
  // No one line leads through several values of one date.
  const joined = !(dated && places.some(({ repeated }) => repeated));
  const series = seriesOf(plan, rows);
  // In a stack, a series that has no row at a place adds nothing there. A null is unknown, and so is all above it.
  const absent = ({ holds }, at) => (plan.stacked && !places[at].rows.some(holds) ? { value: 0 } : null);
  const lines = series.map((each) => pointsOf(each, places).map((point, at) => point ?? absent(each, at)));
  const datasets = series.map((each, index) => {
    const color = colorOf(each, index, colors);
    const points = lines[index];
    const isDrawn = (at) => lines.slice(plan.stacked ? 0 : index, index + 1).every((some) => some[at]);
    const hidden = ({ p0DataIndex, p1DataIndex }) =>
      isDrawn(p0DataIndex) && isDrawn(p1DataIndex) ? undefined : 'transparent';
    const marked = !joined || points.filter(Boolean).length <= MOST_MARKED_POINTS;
    return {
      ...dataset(each.label, points),
      borderColor: color,
      pointBackgroundColor: color,
      backgroundColor: plan.type === 'area' ? `${color}40` : color,
      fill: joined && plan.type === 'area' && (plan.stacked && index > 0 ? '-1' : 'origin'),
      showLine: joined,
      borderWidth: 2,
      clip: false,
      // A value between two gaps has no line to show it.
      pointRadius: points.map((point, at) =>
        isDrawn(at) && point.text && (marked || !(isDrawn(at - 1) || isDrawn(at + 1))) ? 2.5 : 0,
      ),
      segment: plan.stacked ? { borderColor: hidden, backgroundColor: hidden } : undefined,
    };
  });
  const dates = places.map(({ key }) => key);
  const times = dates.map(timeOf);
  const timed = dated && times.every(Number.isFinite) && times[0] < times.at(-1);
  const unordered = !dated && dates.some((key, at) => key !== null && Number(key) < Number(dates[at - 1]));
  const gaps = datasets.some(({ data }) => data.includes(null));
  return {
    type: 'line',
    labels: timed ? times : labelsOf(places),
    titles: labelsOf(places),
    datasets: [...datasets, ...targets(plan, series, places, colors)],
    scales: { x: timed ? timeAxis(times, dates) : labelAxis(plan), y: valueAxis(plan, areWhole(datasets)) },
    notes: [
      undated.length > 0 && `Left out: ${counted(undated.length, 'row')} with no date.`,
      ...seriesNotes(plan, rows, series, places, datasets),
      unordered && `The line follows the order of the rows, and not that of ${plan.x.name}.`,
      gaps && joined && `A gap has no value${plan.stacked ? ', so nothing is stacked on it' : ''}.`,
    ],
  };
}

function pie(plan, rows, colors) {
  const { groups, points, notes } = partsOfWhole(plan, rows, MOST_SLICES);
  const shares = points.map(({ value, text }) => ({ value, text: `${text} (${percent(value / sum(points))})` }));
  const backgroundColor = groups.map((group, index) => colorOf(group, index, colors));
  return {
    type: plan.type,
    labels: labelsOf(groups),
    slices: groups.map(({ label }, index) => ({ label, color: backgroundColor[index] })),
    datasets: [{ ...dataset(plan.y[0].name, shares), backgroundColor, borderColor: colors.surface }],
    notes,
  };
}

function scatter(plan, rows, colors) {
  const datasets = seriesOf(plan, rows).map((series, index) => {
    const pairs = rows
      .filter(series.holds)
      .map((row) => [pointOf([row], plan.x), pointOf([row], series.measure)])
      .filter(([x, y]) => x && y);
    return {
      label: series.label,
      backgroundColor: `${colorOf(series, index, colors)}b0`,
      borderWidth: 0,
      data: pairs.map(([x, y]) => ({ x: x.value, y: y.value })),
      texts: pairs.map(([x, y]) => `${y.text} at ${plan.x.name} ${x.text}`),
    };
  });
  function axis(key, text) {
    const whole = datasets.every(({ data }) => data.every((point) => Number.isInteger(point[key])));
    return { ...valueAxis({}, whole), beginAtZero: false, title: { display: true, text } };
  }
  const lacking = rows.filter((row) => !pointOf([row], plan.x) || !plan.y.some((field) => pointOf([row], field)));
  return {
    type: 'scatter',
    datasets,
    scales: { x: axis('x', plan.x.name), y: axis('y', plan.y.map(({ name }) => name).join(', ')) },
    notes: [withoutValue(lacking.length)],
  };
}

function pareto(plan, rows, colors) {
  const { groups, points, notes } = partsOfWhole(plan, rows, MOST_BARS);
  const shares = points.map((_, index) => sum(points.slice(0, index + 1)) / sum(points));
  const running = shares.map((value) => ({ value, text: percent(value) }));
  const bars = { ...dataset(plan.y[0].name, points), backgroundColor: colors.series[0], order: 1 };
  return {
    type: 'bar',
    labels: labelsOf(groups),
    datasets: [
      bars,
      {
        ...dataset('Running share', running),
        type: 'line',
        yAxisID: 'share',
        borderColor: colors.series[1],
        backgroundColor: colors.series[1],
        borderWidth: 2,
        clip: false,
      },
    ],
    scales: {
      x: labelAxis({}),
      y: valueAxis({}, areWhole([bars])),
      share: {
        position: 'right',
        min: 0,
        max: 1,
        grid: { display: false },
        ticks: { callback: (share) => `${Math.round(100 * share)}%` },
      },
    },
    notes,
  };
}

function waterfall(plan, rows, colors) {
  const [measure] = plan.y;
  const all = groupsOf(rows, plan.x);
  const groups = withOther(all, MOST_STEPS);
  const steps = groups.map((group) => pointOf(group.rows, measure));
  const total = pointOf(rows, measure);
  const spans = steps.map(
    (step, index) => step && { ...step, value: [sum(steps.slice(0, index)), sum(steps.slice(0, index + 1))] },
  );
  const stepColor = (step, index) => (groups[index].rest ? colors.rest : step?.value < 0 ? colors.down : colors.up);
  return {
    type: 'bar',
    labels: [...labelsOf(groups), 'Total'],
    datasets: [
      {
        ...dataset(measure.name, [...spans, total && { ...total, value: [0, total.value] }]),
        backgroundColor: [...steps.map(stepColor), colors.series[0]],
      },
    ],
    scales: { x: labelAxis({}), y: valueAxis({}) },
    notes: [
      addedNote(plan, all),
      otherNote(groups, 'last', plan.x),
      withoutValue(rows.length - numbersOf(rows, measure).length),
      total && `"Total" adds up the ${counted(rows.length, 'row')} of this chart: ${total.text}.`,
    ],
  };
}

function histogram({ y: [measure] }, rows, colors) {
  const values = numbersOf(rows, measure).map(Number);
  const bins = binsOf(values);
  const counts = bins.map(({ count }) => ({ value: count, text: count.toLocaleString('en') }));
  return {
    type: 'bar',
    labels: labelsOf(bins),
    datasets: [
      {
        ...dataset('Rows', counts),
        backgroundColor: colors.series[0],
        barPercentage: 1,
        categoryPercentage: 0.96,
        maxBarThickness: 400,
      },
    ],
    scales: { x: { ...labelAxis({}), title: { display: true, text: measure.name } }, y: valueAxis({}, true) },
    notes: [withoutValue(rows.length - values.length)],
  };
}

/** The largest first. Only what is above zero can be a share of a whole. */
function partsOfWhole(plan, rows, most) {
  const [measure] = plan.y;
  const all = groupsOf(rows, plan.x);
  const positive = all.filter((group) => pointOf(group.rows, measure)?.value > 0);
  const groups = withOther(largestFirst(positive, measure, true), most);
  const whole = pointOf(
    positive.flatMap((group) => group.rows),
    measure,
  );
  const notes = [
    // The rows may be a top 3, whose sum is not the whole that a reader has in mind.
    whole &&
      `100% is ${whole.text}, the sum for the ${counted(positive.length, 'value')} of ${plan.x.name} in this chart.`,
    positive.length < all.length && `Left out: ${counted(all.length - positive.length, 'value')} not above zero.`,
    addedNote(plan, positive),
    otherNote(groups, 'smallest', plan.x),
  ];
  return { groups, points: groups.map((group) => pointOf(group.rows, measure)), notes };
}

/** A stack is measured against the sum of its targets. Series that stand apart each have their own. */
function targets({ target, stacked, series: column }, series, places, colors) {
  if (!target) return [];
  const dashed = (label, points, color) => ({
    ...dataset(label, points),
    type: 'line',
    stack: 'target',
    order: -1,
    borderColor: color,
    backgroundColor: color,
    borderWidth: 1.5,
    borderDash: [5, 4],
    pointRadius: 2,
  });
  if (stacked || !column)
    return [dashed(target.name, pointsOf({ holds: () => true, measure: target }, places), colors.text)];
  const own = series.map((each) => pointsOf({ ...each, measure: target }, places));
  const shared = places.map((_, at) => own.map((points) => points[at]).find(Boolean));
  if (own.every((points) => points.every((point, at) => !point || point.value === shared[at].value))) {
    return [dashed(target.name, shared, colors.text)];
  }
  return series.map((each, index) =>
    dashed(`${target.name} of ${each.label}`, own[index], colorOf(each, index, colors)),
  );
}

function seriesNotes(plan, rows, series, places, datasets) {
  const { x, stacked, target, unaddable, series: column } = plan;
  const hidden = column ? groupsOf(rows, column).length - series.length : 0;
  const stacking = datasets.some(({ data }) => data.some((value) => value < 0))
    ? 'Values below zero are stacked downward, so the top is not the sum of the series.'
    : 'The series are stacked, so the top is their sum.';
  return [
    addedNote(plan, places),
    otherNote(series, 'smallest', column),
    stacked && series.length > 1 && stacking,
    stacked && column && target && `${target.name} is added up over the series too.`,
    places.some(({ repeated }) => repeated) && `Rows with the same ${x.name} are drawn apart, as ${unaddable}.`,
    unaddable && hidden > 0 && `Left out: the ${counted(hidden, 'smallest value')} of ${column.name}, as ${unaddable}.`,
  ];
}

function addedNote({ x, y, series }, places) {
  const repeats = ({ rows }) => new Set(rows.map((row) => series?.label(row))).size < rows.length;
  const same = series ? `${x.name} and ${series.name}` : x.name;
  return y.some(({ role }) => role !== 'count') && places.some(repeats) && `Rows with the same ${same} are added up.`;
}

function otherNote(groups, which, field) {
  const { rest } = groups.at(-1) ?? {};
  return rest && `"Other" adds up the ${counted(rest, `${which} value`)} of ${field.name}.`;
}

/** A place on the time axis, in a unit that is the same for all dates of one form. */
function timeOf(date) {
  const [, year, quarter = 1, week] = PERIOD.exec(date) ?? [];
  if (week) {
    // Week 1 is the one that holds 4 January.
    const sinceMonday = (new Date(Date.UTC(year, 0, 4)).getUTCDay() + 6) % 7;
    return Date.UTC(year, 0, 4 - sinceMonday + 7 * (week - 1));
  }
  if (year) return 4 * year + Number(quarter);
  return POINT_IN_TIME.test(date) ? Date.parse(date.length > 10 ? `${date.replace(' ', 'T')}Z` : date) : NaN;
}

function dataset(label, points) {
  return { label, data: points.map((point) => point?.value ?? null), texts: points.map((point) => point?.text) };
}

const withoutValue = (count) => count > 0 && `Left out: ${counted(count, 'row')} with no value.`;
const areWhole = (datasets) => datasets.every(({ data }) => data.every((value) => Number.isInteger(value ?? 0)));
const pointsOf = ({ holds, measure }, places) => places.map((place) => pointOf(place.rows.filter(holds), measure));
const labelsOf = (groups) => groups.map(({ label }) => label);
const colorOf = ({ rest }, index, colors) => (rest ? colors.rest : colors.series[index]);
const sum = (points) => points.reduce((total, point) => total + (point?.value ?? 0), 0);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

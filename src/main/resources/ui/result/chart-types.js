// Each type of chart as { type, labels, datasets, scales, note }, in the terms of Chart.js.
// A dataset's `texts` are what its tooltips show.
import { counted } from './dom.js';
import { binsOf, computed, groupsOf, largest, pointOf, seriesOf } from './series.js';

const MOST_BARS = 40;
const MOST_SLICES = 6;
const MOST_DATE_TICKS = 7;
const MOST_MARKED_POINTS = 24;
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

const DRAWINGS = { bar, line, area: line, pie, doughnut: pie, scatter, pareto, waterfall, histogram };

/** `kpi` is shown as figures, and so has no drawing. */
export const CHART_TYPES = [...Object.keys(DRAWINGS), 'kpi'];

/** @param colors `series`, `rest`, `up`, `down` and `text` of the present theme */
export function drawingOf(plan, rows, colors) {
  return DRAWINGS[plan.type](plan, rows, colors);
}

function bar(plan, rows, colors) {
  const { groups, note } = firstOf(groupsOf(rows, plan.x));
  const datasets = seriesOf(plan, rows).map((series, index) => ({
    ...dataset(series.label, pointsOf(series, groups)),
    backgroundColor: colorOf(series, index, colors),
  }));
  const [across, along] = plan.horizontal ? ['y', 'x'] : ['x', 'y'];
  return {
    type: 'bar',
    indexAxis: across,
    labels: labelsOf(groups),
    note,
    datasets: [...datasets, ...target(plan, groups, colors)],
    scales: { [across]: labelAxis(plan), [along]: valueAxis(plan) },
  };
}

function line(plan, rows, colors) {
  const dated = plan.x.role === 'date';
  const all = groupsOf(rows, plan.x);
  const groups = all.filter((group) => !(dated && group.missing));
  const datasets = seriesOf(plan, rows).map((series, index) => {
    const color = colorOf(series, index, colors);
    const points = pointsOf(series, groups);
    return {
      ...dataset(series.label, points),
      borderColor: color,
      pointBackgroundColor: color,
      backgroundColor: plan.type === 'area' ? `${color}40` : color,
      fill: plan.type === 'area' && (plan.stacked && index > 0 ? '-1' : 'origin'),
      borderWidth: 2,
      spanGaps: true,
      clip: false,
      pointRadius: points.filter(Boolean).length > MOST_MARKED_POINTS ? 0 : 2.5,
    };
  });
  const times = groups.map(({ label }) => Date.parse(label.length > 10 ? `${label.replace(' ', 'T')}Z` : label));
  const timed = dated && groups.length > 1 && times.every(Number.isFinite);
  return {
    type: 'line',
    labels: timed ? times : labelsOf(groups),
    titles: labelsOf(groups),
    datasets: [...datasets, ...target(plan, groups, colors)],
    scales: { x: timed ? timeAxis(times, labelsOf(groups)) : labelAxis(plan), y: valueAxis(plan) },
    note:
      groups.length < all.length &&
      `Left out: ${counted(all.find((group) => group.missing).rows.length, 'row')} with no date.`,
  };
}

function pie({ type, x, y: [measure] }, rows, colors) {
  const all = groupsOf(rows, x);
  const positive = all.filter((group) => pointOf(group.rows, measure)?.value > 0);
  const groups = largest(positive, measure, MOST_SLICES);
  const points = groups.map((group) => pointOf(group.rows, measure));
  const shares = points.map(({ value, text }) => ({ value, text: `${text} (${percent(value / sum(points))})` }));
  return {
    type,
    labels: labelsOf(groups),
    legend: true,
    datasets: [
      {
        ...dataset(measure.name, shares),
        backgroundColor: groups.map((group, index) => colorOf(group, index, colors)),
        borderColor: colors.surface,
      },
    ],
    note: positive.length < all.length && `Left out: ${counted(all.length - positive.length, 'value')} not above zero.`,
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
  const axis = (text) => ({ ...valueAxis({}), beginAtZero: false, title: { display: true, text } });
  return {
    type: 'scatter',
    datasets,
    scales: { x: axis(plan.x.name), y: axis(plan.y.map(({ name }) => name).join(', ')) },
  };
}

function pareto({ x, y: [measure] }, rows, colors) {
  const groups = largest(groupsOf(rows, x), measure, MOST_BARS);
  const points = groups.map((group) => pointOf(group.rows, measure));
  const shares = points.map((_, index) => sum(points.slice(0, index + 1)) / sum(points));
  const running = shares.map((value) => ({ value, text: percent(value) }));
  return {
    type: 'bar',
    labels: labelsOf(groups),
    datasets: [
      { ...dataset(measure.name, points), backgroundColor: colors.series[0], order: 1 },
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
      y: valueAxis({}),
      share: {
        position: 'right',
        min: 0,
        max: 1,
        grid: { display: false },
        ticks: { callback: (share) => `${Math.round(100 * share)}%` },
      },
    },
  };
}

function waterfall({ x, y: [measure] }, rows, colors) {
  const { groups, note } = firstOf(groupsOf(rows, x));
  const steps = groups.map((group) => pointOf(group.rows, measure));
  const drawn = groups.flatMap((group) => group.rows);
  const total = pointOf(drawn, measure);
  const spans = steps.map(
    (step, index) => step && { ...step, value: [sum(steps.slice(0, index)), sum(steps.slice(0, index + 1))] },
  );
  return {
    type: 'bar',
    labels: [...labelsOf(groups), 'Total'],
    note,
    datasets: [
      {
        ...dataset(measure.name, [...spans, total && { ...total, value: [0, total.value] }]),
        backgroundColor: [...steps.map((step) => (step?.value < 0 ? colors.down : colors.up)), colors.series[0]],
      },
    ],
    scales: { x: labelAxis({}), y: valueAxis({}) },
  };
}

function histogram({ y: [measure] }, rows, colors) {
  const bins = binsOf(rows.flatMap((row) => pointOf([row], measure)?.value ?? []));
  const counts = bins.map(({ count }) => ({ value: count, text: computed(count, 0) }));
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
    scales: { x: { ...labelAxis({}), title: { display: true, text: measure.name } }, y: valueAxis({}) },
  };
}

function target(plan, groups, colors) {
  if (!plan.target) return [];
  // Beside several series, each row of a label repeats that label's target.
  const points = groups.map(({ rows }) => pointOf(plan.series ? rows.slice(0, 1) : rows, plan.target));
  return [
    {
      ...dataset(plan.target.name, points),
      type: 'line',
      stack: 'target',
      order: -1,
      borderColor: colors.text,
      backgroundColor: colors.text,
      borderWidth: 1.5,
      borderDash: [5, 4],
      pointRadius: 2,
    },
  ];
}

function dataset(label, points) {
  return { label, data: points.map((point) => point?.value ?? null), texts: points.map((point) => point?.text) };
}

function labelAxis({ stacked, horizontal }) {
  function callback(index) {
    const label = this.getLabelForValue(index);
    return label.length > 24 ? `${label.slice(0, 23)}…` : label;
  }
  return { stacked, grid: { display: false }, ticks: { callback, autoSkip: !horizontal } };
}

function valueAxis({ stacked }) {
  return {
    stacked,
    beginAtZero: true,
    border: { display: false },
    ticks: { callback: (value) => SHORT.format(value) },
  };
}

/** Dates lie as far apart as they are in time, and each tick is one of them. */
function timeAxis(times, labels) {
  const gap = (times.at(-1) - times[0]) / MOST_DATE_TICKS;
  const spaced = times.reduce((kept, time) => (time - kept.at(-1) >= gap ? [...kept, time] : kept), [times[0]]);
  return {
    type: 'linear',
    min: times[0],
    max: times.at(-1),
    grid: { display: false },
    afterBuildTicks: (axis) => {
      axis.ticks = spaced.map((value) => ({ value }));
    },
    ticks: { maxRotation: 0, autoSkipPadding: 16, callback: (time) => labels[times.indexOf(time)].slice(0, 16) },
  };
}

function firstOf(groups) {
  const note =
    groups.length > MOST_BARS && `The chart shows the first ${MOST_BARS} of ${counted(groups.length, 'value')}.`;
  return { groups: groups.slice(0, MOST_BARS), note };
}

const pointsOf = ({ holds, measure }, groups) => groups.map((group) => pointOf(group.rows.filter(holds), measure));
const labelsOf = (groups) => groups.map(({ label }) => label);
const colorOf = ({ rest }, index, colors) => (rest ? colors.rest : colors.series[index]);
const sum = (points) => points.reduce((total, point) => total + (point?.value ?? 0), 0);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

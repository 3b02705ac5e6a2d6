// The axes of Chart.js, with ticks that can be read and told apart.
import { shortened, wrapped } from './labels.js';

const MOST_DATE_TICKS = 7;
const NARROWEST_UPRIGHT = 64;
const SLANTED_WIDTH = 120;
const LINE_HEIGHT = 15;
/** About what the axis of values takes from the width. */
const VALUE_AXIS_WIDTH = 70;

/** Whether a text is at most so many pixels wide on this chart. */
export function within({ ctx }, width) {
  return (text) => {
    ctx.save();
    ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
    const measured = ctx.measureText(text).width;
    ctx.restore();
    return measured <= width;
  };
}

/** Labels are wrapped where there is room for that, and else slanted. They are fitted again at each resize. */
export function labelAxis({ stacked, horizontal }) {
  function roomOn({ width, data }) {
    if (horizontal) return { width: Math.min(320, 0.4 * width), lines: 2 };
    const slot = Math.max(1, width - VALUE_AXIS_WIDTH) / data.labels.length;
    return slot >= NARROWEST_UPRIGHT ? { width: slot - 12, lines: 3 } : { width: SLANTED_WIDTH, lines: 1, slot };
  }
  function afterTickToLabelConversion({ chart, ticks }) {
    const { width, lines, slot } = roomOn(chart);
    const fits = within(chart, width);
    const texts = shortened(
      chart.data.labels,
      (text) => fits(text) || (lines > 1 && wrapped(text, fits).length <= lines),
    );
    // Counted from the last, which may be a total.
    const every = Math.ceil(LINE_HEIGHT / (slot ?? LINE_HEIGHT));
    for (const tick of ticks) {
      const text = (texts.length - 1 - tick.value) % every === 0 ? texts[tick.value] : '';
      tick.label = fits(text) ? text : wrapped(text, fits);
    }
  }
  return { stacked, grid: { display: false }, afterTickToLabelConversion, ticks: { autoSkip: false, maxRotation: 90 } };
}

/** @param whole whether the values are whole numbers, between which a tick would mean nothing */
export function valueAxis({ stacked }, whole) {
  return {
    stacked,
    beginAtZero: true,
    border: { display: false },
    ticks: { precision: whole ? 0 : undefined, callback: (value, _, ticks) => tickText(value, ticks) },
  };
}

/** As 1.25M only if that is exact for every tick. Small numbers may be years, and so get no comma. */
function tickText(value, ticks) {
  const large = ticks.some((tick) => Math.abs(tick.value) >= 10_000);
  const round = ticks.every((tick) => Number(tick.value.toPrecision(3)) === tick.value);
  const notation = large && round ? 'compact' : 'standard';
  return value.toLocaleString('en', { notation, useGrouping: large, maximumSignificantDigits: 15 });
}

/** Dates lie as far apart as they are in time, and each tick is one of them. */
export function timeAxis(times, dates) {
  const gap = (times.at(-1) - times[0]) / MOST_DATE_TICKS;
  const spaced = times.reduce((kept, time) => (time - kept.at(-1) >= gap ? [...kept, time] : kept), [times[0]]);
  const written = (time, length) => dates[times.indexOf(time)].slice(0, length);
  const length = [16, 19].find((some) => new Set(spaced.map((time) => written(time, some))).size === spaced.length);
  return {
    type: 'linear',
    min: times[0],
    max: times.at(-1),
    grid: { display: false },
    afterBuildTicks: (axis) => {
      axis.ticks = spaced.map((value) => ({ value }));
    },
    ticks: { maxRotation: 0, autoSkipPadding: 16, callback: (time) => written(time, length) },
  };
}

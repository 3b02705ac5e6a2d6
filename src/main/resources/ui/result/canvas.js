// Paints a plan with Chart.js, in the page's theme. Labels and tooltips are painted too, so they cannot be markup.
import { within } from './axes.js';
import { drawingOf } from './chart-types.js';
import { blank, button, el, fill } from './dom.js';
import { wrapped } from './labels.js';

const HEIGHT = 320;
const BAR_HEIGHT = 32;
const TOOLTIP_MARGIN = 70;
const painted = new Map();

/**
 * @param place an element that is on the page, since the theme is read from it
 * @returns the drawing's notes
 */
export function paint(place, plan, rows, description) {
  for (const [other, { chart }] of painted) {
    if (other === place || !other.isConnected) {
      chart.destroy();
      painted.delete(other);
    }
  }
  const colors = colorsAt(place);
  const drawing = drawingOf(plan, rows, colors);
  if (!drawing.datasets.some(({ texts }) => texts.some(Boolean))) {
    fill(place, blank('Nothing to draw', 'These columns hold no numbers that this type of chart can show.'));
    return drawing.notes;
  }
  const canvas = el('canvas', { role: 'img', 'aria-label': `${description}. The table holds the values.` });
  const frame = el('div.canvas', {}, canvas);
  frame.style.height = `${Math.max(HEIGHT, plan.horizontal ? drawing.labels.length * BAR_HEIGHT + 60 : 0)}px`;
  fill(place, frame);

  Object.assign(Chart.defaults, { color: colors.muted, borderColor: colors.line });
  Chart.defaults.font.family = getComputedStyle(place).fontFamily;
  const chart = new Chart(canvas, configuration(drawing));
  if (drawing.slices || plan.series || drawing.datasets.length > 1) place.append(legendOf(chart, drawing));
  painted.set(place, { chart, repaint: () => paint(place, plan, rows, description) });
  return drawing.notes;
}

/** As elements, which wrap where a painted legend would be cut. A click hides a series, but no part of a whole. */
function legendOf(chart, { slices, datasets }) {
  function item(color, content) {
    const element = el('li', {}, content);
    element.style.setProperty('--swatch', color);
    return element;
  }
  function toggle(index, { currentTarget }) {
    chart.setDatasetVisibility(index, !chart.isDatasetVisible(index));
    currentTarget.ariaPressed = chart.isDatasetVisible(index);
    chart.update();
  }
  const series = ({ label, borderColor, backgroundColor }, index) =>
    item(
      borderColor ?? backgroundColor,
      button(label, (event) => toggle(index, event), { 'aria-pressed': 'true' }),
    );
  return el('ul.legend', {}, slices?.map(({ label, color }) => item(color, label)) ?? datasets.map(series));
}

/** A canvas does not follow the style sheet, so a change of theme must call this. */
export function repaintCharts() {
  [...painted]
    .filter(([place]) => place.contains(painted.get(place).chart.canvas) && place.isConnected)
    .forEach(([, { repaint }]) => repaint());
}

matchMedia('(prefers-color-scheme: dark)').addEventListener('change', repaintCharts);

function configuration({ type, labels, titles = labels, datasets, scales, indexAxis = 'x' }) {
  const lines = (chart, text) => wrapped(text, within(chart, 0.9 * chart.width - TOOLTIP_MARGIN));
  const byLabel = type === 'bar' || type === 'line';
  return {
    type,
    data: { labels, datasets },
    options: {
      indexAxis,
      scales,
      animation: false,
      maintainAspectRatio: false,
      interaction: byLabel ? { mode: 'index', axis: indexAxis, intersect: false } : { mode: 'nearest' },
      datasets: { bar: { borderRadius: 3, maxBarThickness: 64 } },
      plugins: {
        legend: { display: false },
        tooltip: {
          filter: ({ dataset, dataIndex }) => Boolean(dataset.texts[dataIndex]),
          callbacks: {
            title: ([item]) => (item ? lines(item.chart, titles?.[item.dataIndex] ?? '') : ''),
            label: ({ chart, dataset, dataIndex }) => lines(chart, ` ${dataset.label}: ${dataset.texts[dataIndex]}`),
          },
        },
      },
    },
  };
}

function colorsAt(place) {
  const probe = place.appendChild(el('span'));
  const context = el('canvas').getContext('2d');
  const color = (name) => {
    probe.style.color = `var(--${name})`;
    // A canvas gives an opaque colour back as #rrggbb, to which the charts append an opacity.
    context.fillStyle = getComputedStyle(probe).color;
    return context.fillStyle;
  };
  const named = ['text', 'muted', 'line', 'surface', 'rest', 'up', 'down'].map((name) => [name, color(name)]);
  const series = [1, 2, 3, 4, 5, 6].map((number) => color(`series-${number}`));
  probe.remove();
  return { ...Object.fromEntries(named), series };
}

// A question for query_metrics as an address: #/metrics/demo?metrics=revenue&by=country&top=3
import { href, withQuery } from '../routes.js';

export const NO_QUESTION = { metrics: [], by: [], where: [], per: [] };

/** @param question its `metrics`, `by`, `where`, `compare`, `cumulative`, `top`, `per`, `order` and `chart` */
export function questionHref(system, question) {
  const { metrics, by, where, per, compare, cumulative, top, order, chart } = { ...NO_QUESTION, ...question };
  return withQuery(href('metrics', system), {
    metrics: metrics.join(),
    by: by.join(),
    where: where.length > 0 ? JSON.stringify(where) : undefined,
    compare,
    cumulative: cumulative || undefined,
    top,
    per: per.join(),
    order,
    chart: JSON.stringify(chart),
  });
}

/** Null if any part is not understood: with a part left out, the figures would answer another question. */
export function questionOf({ metrics, by, where = '[]', per, compare, cumulative, top, order, chart, ...unknown }) {
  const names = (text) => text?.split(',').filter(Boolean) ?? [];
  try {
    const conditions = JSON.parse(where).map(({ values = [], ...rest }) => ({ ...rest, values: values.map(String) }));
    const isSound =
      Object.keys(unknown).length === 0 &&
      conditions.every(({ dimension, op }) => typeof dimension === 'string' && typeof op === 'string') &&
      /^(\d+)?$/.test(top ?? '') &&
      [undefined, 'true'].includes(cumulative);
    const lists = { metrics: names(metrics), by: names(by), where: conditions, per: names(per) };
    return isSound
      ? { ...lists, compare, cumulative: Boolean(cumulative), top, order, chart: chart && JSON.parse(chart) }
      : null;
  } catch {
    return null;
  }
}

/** The question as the tool takes it. */
export function argumentsOf({ metrics, by, where, per, compare, cumulative, top, order, chart }, tool) {
  const ifAny = (list) => (list.length > 0 ? list : undefined);
  return {
    metrics,
    by: ifAny(by),
    where: ifAny(where),
    compare: compare || undefined,
    cumulative: cumulative || undefined,
    top: top ? { n: Number(top), per } : undefined,
    order_by: order || undefined,
    chart: tool.inputSchema.properties.chart && chart,
  };
}

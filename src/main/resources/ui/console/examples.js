// First steps for a newcomer: questions that the demo can answer, or else places to start.
import { el } from '../result/dom.js';
import { questionHref } from './metrics/address.js';
import { href } from './routes.js';
import { onSystem } from './session.js';
import { queryLink } from './sql/sheets.js';

const DEMO = 'demo';
const DEMO_QUESTIONS = [
  {
    title: 'Sales by month',
    text: 'Add up 10,000 orders, and draw the trend.',
    kind: 'Chart',
    chart: { type: 'area', title: 'Sales by month' },
    sql: `SELECT SUBSTR(CHAR(ORDER_DATE, ISO), 1, 7) AS PERIOD, SUM(TOTAL) AS SALES
FROM SALES.ORDERS
GROUP BY SUBSTR(CHAR(ORDER_DATE, ISO), 1, 7)
ORDER BY 1`,
  },
  {
    title: 'Sales by country',
    text: 'Name a figure, and let the server write the SQL.',
    kind: 'Metric',
    question: { metrics: ['revenue'], by: ['country', 'order_date:year'], order: 'revenue desc' },
    chart: { type: 'bar', x: 'country', series: 'order_date:year', stacked: true, title: 'Sales by country and year' },
  },
  {
    title: 'Customer details',
    text: 'See which values never leave the server.',
    kind: 'Masks',
    sql: `SELECT CUSTNO, NAME, CITY, EMAIL, TAX_ID, CREDIT_LIMIT
FROM SALES.CUSTOMERS
WHERE DELFLG = 'N'`,
  },
  {
    title: 'Try to delete',
    text: 'Watch a change being refused, with the reason.',
    kind: 'Guard',
    sql: 'DELETE FROM SALES.ORDERS',
  },
];
const PLACES = [
  {
    href: href('data'),
    title: 'Browse the data',
    text: 'Libraries, tables, and what their columns mean.',
    tool: 'list_tables',
  },
  {
    href: href('metrics'),
    title: 'Ask for a figure',
    text: 'Pick a metric, and split or compare it.',
    tool: 'query_metrics',
  },
  { href: href('sql'), title: 'Write SQL', text: 'In an editor that knows the names.', tool: 'execute_query' },
  { href: href('tools'), title: 'Call a tool', text: 'Fill in a form, and see what an agent gets back.' },
];

export function examples(session) {
  const places = PLACES.filter(({ tool }) => !tool || session.main.tool(tool));
  if (!session.systems.includes(DEMO)) return places;
  const offered = DEMO_QUESTIONS.flatMap(({ title, text, kind, question, sql, chart: hint }) => {
    const tool = session.main.tool(question ? 'query_metrics' : 'execute_query');
    if (!tool) return [];
    const chart = tool.inputSchema.properties.chart && hint;
    const link = question
      ? { href: questionHref(DEMO, { ...question, chart }) }
      : queryLink(session, { sql, chart, ...onSystem(session, DEMO) }, { run: true });
    return { title, text, badge: el('span.badge.info', {}, kind), ...link };
  });
  return offered.length > 0 ? offered : places;
}

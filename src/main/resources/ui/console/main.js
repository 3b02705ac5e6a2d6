// Starts the console, and shows the page that the address names.
import { repaintCharts } from '../result/canvas.js';
import { el, fill } from '../result/dom.js';
import { dataPage } from './data.js';
import { TOKEN_WANTED, loading } from './loading.js';
import { hasToken, useToken } from './mcp.js';
import { overviewPage } from './overview.js';
import { currentRoute, href } from './routes.js';
import { openSession } from './session.js';
import { signInPage } from './sign-in.js';
import { toolsPage } from './tools.js';

const PAGES = new Map([
  ['data', dataPage],
  ['tools', toolsPage],
]);
const main = document.querySelector('main');
const signOut = document.querySelector('#sign-out');
let session = null;

/** @param drafts what was typed under a token that has since expired */
function start(drafts = new Map()) {
  session = null;
  signOut.hidden = !hasToken();
  async function open() {
    session = { ...(await openSession()), drafts };
    showPage();
  }
  fill(main, el('div.page', {}, loading(open)));
}

function showPage() {
  if (!session) return;
  const [name, ...rest] = currentRoute();
  for (const link of document.querySelectorAll('.top nav a')) {
    link.ariaCurrent = link.hash === href(PAGES.has(name) ? name : '') ? 'page' : null;
  }
  fill(main, (PAGES.get(name) ?? overviewPage)(session, ...rest));
  document.title = `${main.querySelector('h1').textContent} · db2i-mcp`;
}

addEventListener('hashchange', () => {
  showPage();
  scrollTo(0, 0);
  // The link that had the focus is gone, so the keyboard goes on from the new page's heading.
  main.querySelector('h1')?.focus({ preventScroll: true });
});

addEventListener(TOKEN_WANTED, ({ detail: reason }) => {
  if (main.querySelector('.sign-in')) return;
  const drafts = session?.drafts;
  const refusal = hasToken() ? reason : null;
  session = null;
  useToken(null);
  signOut.hidden = true;
  fill(
    main,
    signInPage(refusal, (token) => {
      useToken(token);
      start(drafts);
    }),
  );
  main.querySelector('input').focus();
});

signOut.addEventListener('click', () => {
  useToken(null);
  start();
});

document.querySelector('#theme').addEventListener('click', () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = dark ? 'light' : 'dark';
  repaintCharts();
});

start();

// Starts the console: gets a token where one is needed, and shows the page that the address names.
import { repaintCharts } from '../result/canvas.js';
import { el, fill } from '../result/dom.js';
import { TOKEN_WANTED, leavePage, loading, pageSignal } from './loading.js';
import { hasToken, useToken } from './mcp.js';
import { currentPage } from './pages.js';
import { claimAddress, href } from './routes.js';
import { closeSession, openSession } from './session.js';
import { signInPage } from './sign-in.js';
import { belongTo, forgetTyped, hasTyped } from './typed.js';

const main = document.querySelector('main');
const menu = document.querySelector('#menu');
const signOut = document.querySelector('#sign-out');
let session = null;

function start() {
  endSession();
  signOut.hidden = !hasToken();
  const signal = pageSignal();
  async function open() {
    try {
      const opened = await openSession();
      // The person may have signed out meanwhile.
      signal.throwIfAborted();
      session = opened;
    } catch (error) {
      // A token that gives no role is a wrong token too: the person gets another try, and loses nothing.
      if (error.status === 403 && hasToken()) return askForToken(error.message);
      throw error;
    }
    belongTo(session.id);
    showPage();
  }
  fill(main, el('div.page', {}, loading(open)));
}

function endSession() {
  if (session) closeSession(session);
  session = null;
  leavePage();
  fill(menu);
  document.title = 'db2i-mcp';
}

function showPage() {
  if (!session) return;
  leavePage();
  claimAddress(session.id);
  const current = currentPage(session);
  fill(menu, current.menu);
  fill(main, current.page);
  document.title = `${main.querySelector('h1').textContent} · db2i-mcp`;
}

function askForToken(reason) {
  if (main.querySelector('.sign-in')) return;
  const refusal = hasToken() ? reason : null;
  endSession();
  useToken(null);
  // Someone who walks away from this prompt must be able to take their text with them.
  signOut.hidden = !hasTyped();
  function onToken(token) {
    useToken(token);
    start();
  }
  fill(main, signInPage(refusal, onToken));
  main.querySelector('input, button').focus();
}

addEventListener('hashchange', () => {
  showPage();
  scrollTo(0, 0);
  // The link that had the focus is gone, so the keyboard goes on from the new page's heading.
  main.querySelector('h1')?.focus({ preventScroll: true });
});

addEventListener(TOKEN_WANTED, ({ detail: reason }) => askForToken(reason));

// A browser can keep a page alive for its Back button, with the token and the rows, long after its person has gone.
addEventListener('pagehide', () => {
  endSession();
  useToken(null);
  fill(main);
});
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

signOut.addEventListener('click', () => {
  useToken(null);
  forgetTyped();
  history.replaceState(null, '', href());
  start();
});

document.querySelector('#theme').addEventListener('click', () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = dark ? 'light' : 'dark';
  repaintCharts();
});

start();

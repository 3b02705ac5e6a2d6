// Settings to paste into a client. They hold a place for the token, never the token.
import { button, el, fill, switcher } from '../result/dom.js';
import { card } from './layout.js';
import { hasToken } from './mcp.js';
import { signedInHere } from './oauth.js';

// Characters. Claude Code takes 25,000 tokens of a result, and rows of JSON have two or three characters to a token.
const BUDGET = 40000;

const CLIENTS = {
  'Claude Code': (url, secured) => ({
    advice: secured ? 'Run this in a terminal, with your token in DB2I_MCP_TOKEN.' : 'Run this in a terminal.',
    text: `claude mcp add --transport http db2i "${url}"${secured ? ' \\\n  --header "Authorization: Bearer $DB2I_MCP_TOKEN"' : ''}`,
  }),
  'VS Code': (url, secured) => ({
    advice: 'Save this as .vscode/mcp.json in your workspace.',
    text: json({
      inputs: secured
        ? [{ id: 'db2i-token', type: 'promptString', description: 'Access token', password: true }]
        : undefined,
      servers: {
        db2i: { type: 'http', url, headers: secured ? { Authorization: 'Bearer ${input:db2i-token}' } : undefined },
      },
    }),
  }),
  stdio: () => ({
    advice:
      'For a client that starts its own server, such as Claude Desktop. Put in the path of your copy.' +
      ' It serves the demo until you add DB2I_HOSTNAME, DB2I_USERNAME and DB2I_PASSWORD under "env".',
    text: json({
      mcpServers: {
        db2i: {
          command: '/path/to/db2i-mcp/bin/db2i-mcp',
          args: ['--transport', 'stdio'],
          env: { MCP_RESULT_BUDGET: String(BUDGET) },
        },
      },
    }),
  }),
};

export function connectCard({ endpoints: [main, ibm] }) {
  const settings = el('div.stack');
  function show(client) {
    const { advice, text } = CLIENTS[client](`${main.url}?budget=${BUDGET}`, hasToken() && !signedInHere());
    const code = el('pre', {}, text);
    fill(settings, el('p.muted', {}, advice), el('div.snippet', {}, code, copyButton(code)));
  }
  const [first] = Object.keys(CLIENTS);
  show(first);
  return card(
    'Connect an agent',
    el('div', {}, switcher('Client', Object.keys(CLIENTS), first, show)),
    settings,
    ibm &&
      el('p.muted', {}, "A client that expects the tools of IBM's own server connects to ", el('code', {}, ibm.url)),
  );
}

function copyButton(code) {
  async function onclick({ target }) {
    try {
      await navigator.clipboard.writeText(code.textContent);
      target.textContent = 'Copied';
    } catch {
      // Browsers keep the clipboard from a page on plain HTTP, unless it is on this machine.
      getSelection().selectAllChildren(code);
      target.textContent = 'Selected';
    }
  }
  return button('Copy', onclick, { 'aria-live': 'polite' });
}

function json(value) {
  return JSON.stringify(value, null, 2);
}

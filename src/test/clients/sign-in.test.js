// The official TypeScript clients sign in to the server's own OAuth server. check.sh starts it and runs this.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { UnauthorizedError as OlderUnauthorized } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { startBrowser } from './browser.js';

const info = { name: 'client-check', version: '1' };
const browser = await startBrowser();
const page = await browser.newPage();
const callbacks = createServer((request, response) => {
  response.end('Signed in');
  const url = new URL(request.url, 'http://127.0.0.1');
  if (url.pathname === '/callback') callbacks.emit('answer', url.searchParams);
}).listen(0, '127.0.0.1');
await once(callbacks, 'listening');
after(async () => {
  await browser.close();
  callbacks.close();
});

/** What an application keeps for the SDK, and a user who types their password when the page opens. */
function application(user, method) {
  const redirectUrl = `http://127.0.0.1:${callbacks.address().port}/callback`;
  const kept = { pages: 0 };
  return {
    kept,
    redirectUrl,
    clientMetadata: { client_name: 'Client check', redirect_uris: [redirectUrl], token_endpoint_auth_method: method },
    state: () => 'some state',
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    async redirectToAuthorization(url) {
      kept.pages++;
      const answered = once(callbacks, 'answer', { signal: AbortSignal.timeout(60_000) });
      await page.goto(url.href);
      assert.match(await page.innerText('main'), /Client check/);
      await page.fill('[name=username]', user);
      await page.fill('[name=password]', `${user}-demo`);
      await page.click('button');
      [kept.answer] = await answered;
    },
  };
}

async function sessionUser(client) {
  const sql = 'SELECT SESSION_USER AS U FROM SYSIBM.SYSDUMMY1';
  const { structuredContent } = await client.callTool({ name: 'execute_query', arguments: { sql } });
  return structuredContent.data[0].U;
}

const CLIENTS = [
  {
    name: '2026-07-28, public, at an address with a query',
    path: '/mcp?budget=40000',
    user: 'alice',
    method: 'none',
    newClient: () => new Client(info, { versionNegotiation: { mode: 'auto' } }),
    Transport: StreamableHTTPClientTransport,
    Unauthorized: UnauthorizedError,
    finish: (transport, answer) => transport.finishAuth(answer),
  },
  {
    name: '1.x, with a client secret',
    path: '/mcp',
    user: 'bob',
    method: 'client_secret_basic',
    newClient: () => new OlderClient(info),
    Transport: OlderTransport,
    Unauthorized: OlderUnauthorized,
    finish: (transport, answer) => transport.finishAuth(answer.get('code')),
  },
];

for (const { name, path, user, method, newClient, Transport, Unauthorized, finish } of CLIENTS) {
  test(`discovery, registration, sign-in, a call and a refresh: ${name}`, async () => {
    const authProvider = application(user, method);
    const { kept } = authProvider;
    const transport = () => new Transport(new URL(process.env.SIGN_IN_URL + path), { authProvider });
    const first = transport();
    await assert.rejects(newClient().connect(first), Unauthorized);
    assert.equal(kept.answer.get('state'), 'some state');
    await finish(first, kept.answer);

    const client = newClient();
    await client.connect(transport());
    try {
      assert.equal(await sessionUser(client), user.toUpperCase());
      const old = kept.tokens;
      kept.tokens = { ...old, access_token: 'no-longer-good' };
      assert.equal(await sessionUser(client), user.toUpperCase());
      assert.notEqual(kept.tokens.refresh_token, old.refresh_token);
      assert.equal(kept.pages, 1);
    } finally {
      await client.close();
    }
  });
}

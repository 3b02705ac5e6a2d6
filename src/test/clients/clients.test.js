// The official TypeScript clients against the built server. check.sh starts it and runs this.
import assert from 'node:assert/strict';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const info = { name: 'client-check', version: '1' };
const modern = { versionNegotiation: { mode: 'auto' } };
const url = (path) => new URL(path, process.env.SERVER_URL);
const sql = 'SELECT AMOUNT, WORDS FROM SALES.EDGE_VALUES WHERE ID = 1';
const rows = [{ AMOUNT: '99999999999999999999999999.99999', WORDS: 'Müller €' }];

/** Listing first makes the client hold every result, failures too, to its output schema. */
async function listsAndCalls(client, transport, tool, version) {
  await client.connect(transport);
  try {
    assert.equal(client.getNegotiatedProtocolVersion?.() ?? transport.protocolVersion, version);
    const { tools } = await client.listTools();
    assert.ok(tools.some(({ name }) => name === tool));
    const schemas = await client.callTool({ name: 'list_schemas', arguments: {} });
    assert.equal(schemas.structuredContent.success, true);
    const result = await client.callTool({ name: tool, arguments: { sql } });
    assert.deepEqual(result.structuredContent.data, rows);
    const refused = await client.callTool({ name: tool, arguments: { sql: 'DELETE FROM SALES.ORDERS' } });
    assert.equal(refused.isError, true);
  } finally {
    await client.close();
  }
}

for (const [path, tool] of [['/mcp', 'execute_query'], ['/ibmi/mcp', 'execute_sql']]) {
  test(`${path}, the 1.x client`, () =>
    listsAndCalls(new OlderClient(info), new OlderTransport(url(path)), tool, '2025-11-25'));
  test(`${path}, 2025-11-25`, () =>
    listsAndCalls(new Client(info), new StreamableHTTPClientTransport(url(path)), tool, '2025-11-25'));
  test(`${path}, 2026-07-28`, () =>
    listsAndCalls(new Client(info, modern), new StreamableHTTPClientTransport(url(path)), tool, '2026-07-28'));
}

const toolFile = (name) => `sources:
  demo: {host: demo, user: none, password: none}
tools:
  ${name}: {source: demo, description: One row., statement: VALUES 1}
`;

/** The client subscribes by itself, and lists the tools again when it is told to. */
async function hearsOfAReload(transport, file) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const onChanged = (error, tools) => (error ? reject(error) : resolve(tools.map(({ name }) => name)));
  const client = new Client(info, { ...modern, listChanged: { tools: { onChanged } } });
  await client.connect(transport);
  const late = setTimeout(() => reject(new Error('The client heard of no reload in 30 seconds.')), 30_000);
  try {
    writeFileSync(file, toolFile('after_the_reload'));
    assert.ok((await promise).includes('after_the_reload'));
  } finally {
    clearTimeout(late);
    await client.close();
  }
}

test('/ibmi/mcp tells of a reload', () =>
  hearsOfAReload(new StreamableHTTPClientTransport(url('/ibmi/mcp')), join(process.env.SERVER_TOOLS, 'tools.yaml')));

/** Runs the steps on one server process, which each of their clients in turn connects to and leaves. */
async function withStdioServer(Transport, flags, steps) {
  const transport = new Transport({
    command: process.env.SERVER_COMMAND,
    args: ['--transport', 'stdio', ...flags],
    env: process.env,
    stderr: 'ignore',
  });
  const { start, close } = transport;
  let started;
  transport.start = () => (started ??= start.call(transport));
  transport.close = async () => {
    transport.onclose?.();
    transport.onclose = transport.onerror = transport.onmessage = undefined;
  };
  try {
    await steps(transport);
  } finally {
    await close.call(transport);
  }
}

/** A modern client starts a further server to ask for its versions, but not through a subclass. */
class OneServerTransport extends StdioClientTransport {}

describe('stdio', { concurrency: true }, () => {
  test('with no flags', (t) =>
    withStdioServer(StdioClientTransport, [], async (stdio) => {
      await t.test('2026-07-28', () => listsAndCalls(new Client(info, modern), stdio, 'execute_query', '2026-07-28'));
      await t.test('2025-11-25', () => listsAndCalls(new Client(info), stdio, 'execute_query', '2025-11-25'));
    }));

  test("with IBM's flags", (t) => {
    const file = join(mkdtempSync(join(process.cwd(), 'tools-')), 'tools.yaml');
    writeFileSync(file, toolFile('before'));
    return withStdioServer(OneServerTransport, ['--builtin-tools', '--execute-sql', '--tools', file], async (stdio) => {
      await t.test('2025-11-25', () => listsAndCalls(new Client(info), stdio, 'execute_sql', '2025-11-25'));
      await t.test('tells of a reload', () => hearsOfAReload(stdio, file));
    });
  });
});

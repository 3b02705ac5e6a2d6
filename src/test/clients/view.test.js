// The result view in Chromium, under the official host bridge of MCP Apps. check.sh starts the server and runs this.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { RESOURCE_MIME_TYPE, getToolUiResourceUri } from '@modelcontextprotocol/ext-apps/app-bridge';
import { build } from 'esbuild';
import { startBrowser } from './browser.js';

const client = new Client({ name: 'view-check', version: '1' });
const errors = [];
let browser, page, view;

before(async () => {
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', process.env.SERVER_URL)));
  const { tools } = await client.listTools();
  const uri = getToolUiResourceUri(tools.find(({ name }) => name === 'execute_query'));
  const [{ mimeType, text }] = (await client.readResource({ uri })).contents;
  assert.equal(mimeType, RESOURCE_MIME_TYPE);

  const { outputFiles } = await build({ entryPoints: ['view-host.js'], bundle: true, write: false });
  browser = await startBrowser();
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate((html) => frameTheView(html), text);
  view = page.frameLocator('iframe');
});

after(async () => {
  await browser?.close();
  await client.close();
});

async function show(name, args) {
  const result = await client.callTool({ name, arguments: args });
  await page.evaluate(
    async ([args, result]) => {
      await bridge.sendToolInput({ arguments: args });
      await bridge.sendToolResult(result);
    },
    [args, result],
  );
}

test('the bridge accepts the handshake', async () => {
  assert.equal(await page.evaluate(() => bridge.getAppVersion().name), 'db2i-mcp result view');
  await view.getByText('Waiting for the result').waitFor();
});

test('rows keep their digits, and the frame grows to hold them', async () => {
  await show('execute_query', { sql: 'SELECT CAST(72.5 AS DECIMAL(9, 2)) AS AMOUNT, TAX_ID FROM SALES.CUSTOMERS', limit: 50 });
  await view.getByText('masked: TAX_ID').waitFor();
  assert.equal(await view.locator('td').first().textContent(), '72.50');
  await page.waitForFunction(() => document.querySelector('iframe').height > 400);
});

test("a chart is drawn, and follows the host's theme", async () => {
  const color = () => view.locator('canvas').evaluate((canvas) => Chart.getChart(canvas).data.datasets[0].backgroundColor);
  await show('query_metrics', { metrics: ['revenue'], by: ['country'], chart: { type: 'bar' } });
  assert.equal(await color(), '#6b98ff');

  await page.evaluate(() => bridge.setHostContext({ theme: 'light' }));
  await view.locator('html[data-theme=light]').waitFor();
  assert.equal(await color(), '#3567e8');
});

test('a refusal and a cancel are shown', async () => {
  await show('execute_query', { sql: 'DELETE FROM SALES.ORDERS' });
  await view.getByText('Refused', { exact: true }).waitFor();
  await page.evaluate(() => bridge.sendToolCancelled({ reason: 'Stopped by you' }));
  await view.getByText('Stopped by you').waitFor();
});

test('the view answers the teardown, and sent nothing that the bridge refused', async () => {
  assert.deepEqual(await page.evaluate(() => bridge.teardownResource({})), {});
  assert.deepEqual(errors, []);
});

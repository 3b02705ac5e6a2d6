// A headless Chromium, driven through chromedriver's WebDriver interface.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

export async function startBrowser() {
  const driver = spawn('chromedriver', ['--port=0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const port = await new Promise((resolve, reject) => {
    driver.on('error', reject).on('exit', () => reject(new Error('chromedriver ended.')));
    createInterface(driver.stdout).on('line', (line) => {
      const started = /successfully on port (\d+)/.exec(line);
      if (started) resolve(started[1]);
    });
  });
  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  }
  const args = ['--headless', '--disable-gpu', '--disable-dev-shm-usage', '--disable-background-networking'];
  if (process.getuid() === 0) args.push('--no-sandbox'); // Chromium will not start as root otherwise.
  const capabilities = { alwaysMatch: { timeouts: { implicit: 30_000 }, 'goog:chromeOptions': { args } } };
  const { sessionId } = await send('POST', '', { capabilities }).catch((error) => {
    driver.kill();
    throw error;
  });
  async function element(selector) {
    const found = await send('POST', `/${sessionId}/element`, { using: 'css selector', value: selector });
    return `/${sessionId}/element/${found[ELEMENT]}`;
  }
  return {
    open: (url) => send('POST', `/${sessionId}/url`, { url }),
    text: async (selector) => send('GET', `${await element(selector)}/text`),
    type: async (selector, text) => send('POST', `${await element(selector)}/value`, { text }),
    click: async (selector) => send('POST', `${await element(selector)}/click`, {}),
    close: () => send('DELETE', `/${sessionId}`).finally(() => driver.kill()),
  };
}

// The headless Chromium that is on the PATH.
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

export function startBrowser() {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu'] });
}

// The page ui://db2i/result: it shows the one result that its host sends.
import { repaintCharts } from '../result/canvas.js';
import { blank, fill, notice } from '../result/dom.js';
import { resultOf } from '../result/result.js';
import { connectToHost } from './host.js';

const main = document.querySelector('main');
let sql;
fill(main, blank('Waiting for the result…'));

connectToHost({
  context({ theme, styles }) {
    const root = document.documentElement;
    if (theme) root.dataset.theme = theme;
    for (const [name, value] of Object.entries(styles?.variables ?? {})) {
      if (name.startsWith('--')) root.style.setProperty(name, value ?? '');
    }
    if (theme || styles) repaintCharts();
  },
  input(args) {
    sql = typeof args.sql === 'string' ? args.sql : undefined;
  },
  result: (result) => fill(main, resultOf(result, { sql })),
  cancelled: (reason) => fill(main, blank('The call was cancelled', reason)),
  refused: (message) => fill(main, notice('error', 'The host did not start this view', message)),
});

// A tool's form, and under it what the last call gave.
import { blank, button, el, fill } from '../result/dom.js';
import { resultOf } from '../result/result.js';
import { downloads, exportButtons } from './downloads.js';
import { formFields } from './form.js';
import { problem } from './loading.js';

/** @param draft `args` as last typed, which this keeps current, and whether to `runAtOnce` */
export function runner(endpoint, tool, draft) {
  const fields = formFields(tool.inputSchema, draft.args);
  const cancel = button('Cancel', () => running.abort(), { hidden: true });
  const status = el('span.muted', { role: 'status' }, 'Ctrl+Enter');
  const outcome = el('div.stack.outcome');
  let running = null;

  async function run() {
    if (running) return;
    running = new AbortController();
    const args = (draft.args = fields.read() ?? {});
    const started = performance.now();
    cancel.hidden = false;
    fill(status, el('span.waiting', {}, 'Running…'));
    fill(outcome);
    try {
      const result = await endpoint.call(tool.name, args, running.signal);
      fill(status, `Answered in ${Math.round(performance.now() - started).toLocaleString('en')} ms`);
      const exported = el('div.stack');
      const buttons = exportButtons(endpoint, tool, args, result, exported);
      fill(outcome, downloads(result), exported, resultOf(result, { sql: args.sql, actions: buttons }), asSent(result));
    } catch (error) {
      fill(status);
      const { aborted } = running.signal;
      fill(outcome, aborted ? blank('Cancelled', 'The server was told to stop the call.') : problem(error));
    }
    running = null;
    cancel.hidden = true;
    requestAnimationFrame(() => outcome.scrollIntoView({ block: 'nearest' }));
  }

  const form = el(
    'form.card.stack',
    {
      onsubmit: (event) => {
        event.preventDefault();
        run();
      },
      oninput: () => {
        draft.args = fields.read() ?? {};
      },
      onkeydown: ({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && form.requestSubmit(),
    },
    fields.element,
    el('div.actions', {}, el('button.primary', {}, 'Run'), cancel, status),
  );

  if (draft.runAtOnce) {
    draft.runAtOnce = false;
    run();
  }
  return [form, outcome];
}

/** Filled only when opened: laying out megabytes of text is slow. */
function asSent({ content }) {
  const text = el('pre.wrapped', { tabindex: 0 });
  const ontoggle = () => fill(text, content.map((item) => item.text ?? item.uri).join('\n\n'));
  return el('details.as-sent', { ontoggle }, el('summary', {}, 'The text that an agent receives'), text);
}

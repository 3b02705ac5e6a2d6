// A tool's form, and under it what the last call gave.
import { areSame, callForm, callPanel } from './calls.js';
import { formFields } from './form.js';
import { keepTyped, typed } from './typed.js';

export function runner(session, address, endpoint, tool) {
  const fields = formFields(tool.inputSchema, typed(address));
  const { actions, outcome, run, onEdit } = callPanel(session, address, ({ args }) =>
    areSame(args, fields.read() ?? {}),
  );
  function oninput() {
    keepTyped(address, fields.read());
    onEdit();
  }
  return [callForm(() => run(endpoint, tool, fields.read() ?? {}), { oninput }, fields.element, actions), outcome];
}

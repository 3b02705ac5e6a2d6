// Asks for the token that an agent would send.
import { el, notice } from '../result/dom.js';
import { heading } from './layout.js';

/** @param refusal why the last token was not accepted, if there was one */
export function signInPage(refusal, onToken) {
  const input = el('input', {
    id: 'token',
    type: 'password',
    autocomplete: 'off',
    required: true,
    pattern: '[ -~]*[!-~][ -~]*',
    title: 'A token has only ASCII letters, digits and punctuation.',
  });
  function onsubmit(event) {
    event.preventDefault();
    onToken(input.value.trim().replace(/^Bearer\s+/i, ''));
  }
  const help = el('small', {}, 'It stays in the memory of this tab, and is gone when you reload.');
  return el(
    'form.card.stack.sign-in',
    { onsubmit },
    heading('Sign in', 'Paste an access token. The console then shows exactly what an agent with that token can see.'),
    refusal && notice('error', 'The token is expired or not accepted', el('p', {}, refusal)),
    el('div.field', {}, el('label', { for: 'token' }, 'Access token'), input, help),
    el('button.primary', {}, 'Continue'),
  );
}

// Gets the token that an agent would send: by signing in, where the server offers that, or by pasting.
import { el, fill, notice } from '../result/dom.js';
import { heading } from './layout.js';
import { endSignIn, findProvider, finishSignIn, isReturning, leaveToSignIn } from './oauth.js';

document.querySelector('#sign-out').addEventListener('click', endSignIn);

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
  const paste = el('button.primary', {}, 'Continue');
  const offer = el('div.stack', { hidden: true });
  offerSignIn(offer, onToken, () => paste.classList.remove('primary'));
  return el(
    'div.card.stack.sign-in',
    {},
    heading('Sign in', 'The console shows exactly what an agent with your access token can see.'),
    refusal && notice('error', 'The token is expired or not accepted', el('p', {}, refusal)),
    offer,
    el(
      'form.stack',
      { onsubmit },
      el('div.field', {}, el('label', { for: 'token' }, 'Paste an access token'), input, help),
      paste,
    ),
  );
}

/** Fills the place with the provider's button, or finishes the sign-in that the browser is back from. */
async function offerSignIn(place, onToken, whenOffered) {
  const problem = el('div', { hidden: true });
  function explain(error) {
    fill(problem, notice('error', 'You are not signed in', el('p', {}, error.message)));
    problem.hidden = false;
  }
  if (isReturning()) {
    place.hidden = false;
    fill(place, el('p.waiting', { role: 'status' }, 'Signing in…'));
    const token = await finishSignIn().catch(explain);
    if (token) return onToken(token);
  }
  const provider = await findProvider().catch(() => null);
  const onclick = () => leaveToSignIn(provider).catch(explain);
  fill(place, problem, provider && el('button.primary', { type: 'button', onclick }, provider.label));
  place.hidden = !provider && problem.hidden;
  if (provider) whenOffered();
}

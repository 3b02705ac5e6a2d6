// Gets a token by OAuth's authorization code with PKCE, from this server or from the company's provider.

/** Holds the attempt while the browser is away. It never holds a token. */
const STORAGE_KEY = `db2i-mcp sign-in ${location.pathname}`;

/** Ends the sign-in that the last token came from, where the provider can. */
let revoke = null;
let atThisServer = false;

/** Whether the user signed in on this server's own page, as their agent then can without being given a token. */
export function signedInHere() {
  return atThisServer;
}

/** Where to sign in. Null if a token can only be pasted. */
export async function findProvider() {
  const provider = await fetchJson('ui/sign-in.json');
  return provider.clientId ? provider : null;
}

/** Sends the browser to the provider's page. */
export async function leaveToSignIn(provider) {
  if (new URL(provider.home).origin !== location.origin) {
    throw new Error(`Sign-in works only at the server's public address. Open ${provider.home}`);
  }
  if (!isSecureContext) throw new Error('Sign-in works only over https, or on this machine.');
  const metadata = await fetchJson(provider.metadata);
  if (metadata.issuer !== provider.issuer) throw new Error(`The provider does not call itself ${provider.issuer}.`);
  const url = new URL(metadata.authorization_endpoint);
  if (!/^https?:$/.test(url.protocol)) throw new Error('The provider names no web page for signing in.');
  const back = { route: location.hash, entry: history.state };
  const attempt = { provider, metadata, state: randomText(), verifier: randomText(), ...back };
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(attempt.verifier));
  const parameters = {
    response_type: 'code',
    client_id: provider.clientId,
    redirect_uri: provider.home,
    state: attempt.state,
    code_challenge: base64Url(new Uint8Array(digest)),
    code_challenge_method: 'S256',
    ...(provider.scope && { scope: provider.scope }),
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(attempt));
  location.assign(url);
}

/** Whether the provider has just sent the browser back. */
export function isReturning() {
  return new URLSearchParams(location.search).has('state');
}

/** Takes the provider's answer out of the address, and exchanges its code for the access token. */
export async function finishSignIn() {
  const answer = new URLSearchParams(location.search);
  const attempt = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  sessionStorage.removeItem(STORAGE_KEY);
  history.replaceState(attempt?.entry, '', location.pathname + (attempt?.route ?? ''));
  if (attempt?.state !== answer.get('state')) throw new Error('This tab did not start that sign-in. Sign in again.');
  const { provider, metadata, verifier } = attempt;
  const namesIssuer = answer.has('iss') || metadata.authorization_response_iss_parameter_supported;
  if (namesIssuer && answer.get('iss') !== provider.issuer) throw new Error('The answer came from another provider.');
  if (answer.has('error')) throw new Error(answer.get('error_description') ?? answer.get('error'));
  const { access_token: token } = await fetchJson(
    metadata.token_endpoint,
    form({
      grant_type: 'authorization_code',
      code: answer.get('code'),
      redirect_uri: provider.home,
      client_id: provider.clientId,
      code_verifier: verifier,
    }),
  );
  if (!token) throw new Error('The provider gave no access token.');
  atThisServer = provider.home === `${provider.issuer}/`;
  const { revocation_endpoint: revocation } = metadata;
  revoke = revocation && (() => fetch(revocation, form({ token, client_id: provider.clientId })));
  return token;
}

/** The token is forgotten in any case, and expires by itself if the provider cannot be told. */
export function endSignIn() {
  revoke?.().catch(() => {});
  revoke = null;
  atThisServer = false;
}

async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(`${url} does not answer, or does not allow requests from ${location.origin}.`);
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.error_description ?? `${url} answered with HTTP status ${response.status}.`);
  return body;
}

function form(fields) {
  return { method: 'POST', body: new URLSearchParams(fields) };
}

function randomText() {
  return base64Url(crypto.getRandomValues(new Uint8Array(32)));
}

function base64Url(bytes) {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

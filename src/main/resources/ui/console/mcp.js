// A client of the server's own MCP endpoints. The console gets all its data here, as an agent would.
import { parseExact } from '../result/exact.js';

const PROTOCOL_VERSION = '2025-11-25';
const CALLER = 'db2i-mcp/caller';

/** The only place where the token is kept: no storage, no cookie, no URL. */
let token = null;

/** An answer that is no MCP message. */
class HttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function useToken(value) {
  token = value;
}

export function hasToken() {
  return token !== null;
}

/** The server keeps no session, so this can be repeated for the `caller`'s latest state. It contacts no system. */
export async function handshake(path) {
  const { _meta: meta, ...result } = await request(path, 'initialize', {
    protocolVersion: PROTOCOL_VERSION,
    capabilities: {},
    clientInfo: { name: 'db2i-mcp console', version: '1' },
    _meta: { [CALLER]: true },
  });
  return { ...result, caller: meta[CALLER] };
}

/** @param path relative to the page, so that any context root or proxy will do */
export async function openEndpoint(path) {
  const { serverInfo, instructions, caller } = await handshake(path);
  await post(path, { method: 'notifications/initialized' });
  const { tools } = await request(path, 'tools/list', {});
  return {
    path,
    tools,
    instructions,
    caller,
    version: serverInfo.version,
    url: new URL(path, document.baseURI).href,
    tool: (wanted) => tools.find(({ name }) => name === wanted),
    call: (name, args, signal) => request(path, 'tools/call', { name, arguments: args }, signal),
  };
}

/** A file of this server, which may be only for the caller who exported it. Null if its link is spent. */
export async function fetchFile(path, method) {
  const response = await reach(path, { method, headers: authorization() });
  if (response.status === 404) return null;
  if (!response.ok) throw await refusalOf(response);
  return response.blob();
}

async function request(path, method, params, signal) {
  // Two tabs are one caller to the server, so a counter would let one cancel the other's call.
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  // If even this fails, the server still notices that the request's connection has closed.
  const cancel = () => post(path, { method: 'notifications/cancelled', params: { requestId: id } }).catch(() => {});
  signal?.addEventListener('abort', cancel);
  try {
    const response = await post(path, { id, method, params }, signal);
    if (!response.ok || !isJson(response)) throw await refusalOf(response);
    const { result, error } = parseExact(await response.text());
    if (!result) throw new Error(error.message);
    return result;
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

function post(path, message, signal) {
  const headers = {
    'Content-Type': 'application/json',
    Accept: 'application/json, text/event-stream',
    'MCP-Protocol-Version': PROTOCOL_VERSION,
    ...authorization(),
  };
  return reach(path, { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', ...message }), signal });
}

async function reach(path, options) {
  try {
    return await fetch(path, options);
  } catch (error) {
    throw options.signal?.aborted ? error : new Error('The server does not answer. Check that db2i-mcp is running.');
  }
}

async function refusalOf(response) {
  const { status } = response;
  const body = isJson(response) ? await response.json().catch(() => ({})) : {};
  const reason = body.error_description ?? body.error?.message;
  return new HttpError(status, reason ?? `The server answered with HTTP status ${status}.`);
}

function isJson(response) {
  return response.headers.get('Content-Type')?.startsWith('application/json');
}

function authorization() {
  return token === null ? {} : { Authorization: `Bearer ${token}` };
}

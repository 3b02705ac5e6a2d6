// What one person has typed in this tab: forms, statements and their history. It outlasts a reload and an expired
// token. It ends when they sign out, when someone else signs in, and when the tab closes. No result is kept here.
import { parseExact } from '../result/exact.js';

/** Two servers can share an origin behind a proxy. */
const STORAGE_KEY = `db2i-mcp ${location.pathname}`;

let kept = stored() ?? { owner: null, values: {} };

/** @param owner the id of the caller whom the server has just accepted */
export function belongTo(owner) {
  if (kept.owner !== owner) forgetTyped();
  kept.owner = owner;
}

export function typed(name) {
  return kept.values[name];
}

/** @param value any JSON, or undefined to drop it */
export function keepTyped(name, value) {
  kept.values[name] = value;
  withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(kept)));
}

export function hasTyped() {
  return Object.keys(kept.values).length > 0;
}

export function forgetTyped() {
  kept = { owner: null, values: {} };
  withStorage((storage) => storage.removeItem(STORAGE_KEY));
}

function stored() {
  return withStorage((storage) => parseExact(storage.getItem(STORAGE_KEY)));
}

/** Where the storage is full or forbidden, the text is still kept until a reload. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

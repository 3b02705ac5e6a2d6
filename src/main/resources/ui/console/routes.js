// The console's addresses, which all lie in the URL's fragment: #/data/demo/SALES/ORDERS, or #/find/demo?q=stock.

export function href(...parts) {
  return `#/${parts.map(encodeURIComponent).join('/')}`;
}

/** @param values those that are undefined or empty are left out */
export function withQuery(address, values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  // These two need no escape, and people read an address.
  const query = String(new URLSearchParams(given)).replaceAll('%2C', ',').replaceAll('%3A', ':');
  return query ? `${address}?${query}` : address;
}

/** Shows a page anew, even if it is the one that is open. */
export function goTo(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = address;
}

/** Search words, conditions and keys are in the address. Back or a reload must not give them to the next person. */
export function claimAddress(owner) {
  const isForeign = history.state?.owner && history.state.owner !== owner;
  history.replaceState({ owner }, '', isForeign ? location.hash.split('?')[0] || href() : location.href);
}

export function currentRoute() {
  try {
    return location.hash.split('?')[0].split('/').slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export function currentQuery() {
  return Object.fromEntries(new URLSearchParams(location.hash.replace(/^[^?]*/, '')));
}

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

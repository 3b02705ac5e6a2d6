// Fits texts into the room that a canvas has, so that different ones still look different.

const LONGEST = 200;

/**
 * Breaks a text into lines, between words where it can.
 * @param fits whether a text is narrow enough for one line
 */
export function wrapped(text, fits) {
  const lines = [];
  for (let rest = text; rest !== '';) {
    const length = longest(rest.length, (count) => fits(rest.slice(0, count)));
    const space = length < rest.length ? rest.lastIndexOf(' ', length) : -1;
    const end = space > 0 ? space : length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return lines;
}

/** Each label as a text that `fits`. Labels that would be cut alike keep the part in which they differ. */
export function shortened(labels, fits) {
  const cut = (text) =>
    fits(text)
      ? text
      : `${text.slice(
          0,
          longest(text.length, (n) => fits(`${text.slice(0, n)}…`)),
        )}…`;
  const short = new Map();

  /** @param pairs each a label, and what is left of it */
  function settle(pairs, headLength) {
    for (const [text, alike] of Map.groupBy(pairs, ([, left]) => cut(left))) {
      if (alike.length === 1) {
        short.set(alike[0][0], text);
        continue;
      }
      const head = Math.min(headLength, Math.floor(text.length / 3));
      const from = differenceOf(
        alike.map(([, left]) => left),
        Math.floor(text.length / 3),
      );
      if (from > head + 2)
        settle(
          alike.map(([label, left]) => [label, `${left.slice(0, head).trimEnd()}… ${left.slice(from)}`]),
          head,
        );
      else alike.forEach(([label, left]) => short.set(label, cut(left)));
    }
  }
  settle(
    [...new Set(labels)].map((label) => [label, label]),
    Infinity,
  );

  // Where even that leaves two alike, their places tell them apart.
  const uses = Map.groupBy(short.values(), (text) => text);
  return labels.map((label, index) =>
    uses.get(short.get(label)).length > 1 ? cut(`${index + 1}. ${label}`) : short.get(label),
  );
}

/** Where the texts begin to differ, or the start of that word if it is at most `reach` before. */
function differenceOf([first, ...others], reach) {
  let at = 0;
  while (at < first.length && others.every((other) => other[at] === first[at])) at++;
  const word = first.lastIndexOf(' ', at - 1) + 1;
  return Math.max(word, at - reach);
}

/** The highest count up to `most` that is allowed, and at least 1. */
function longest(most, allows) {
  let [low, high] = [1, Math.min(most, LONGEST)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (allows(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

const CLOSERS = { "(": ")", "[": "]", "{": "}" };

/** An editor types the closing bracket along with the opening one, so much half-typed code parses. */
function withBracketsClosed(text) {
  const closers = [];
  for (const character of text) {
    if (character in CLOSERS) closers.unshift(CLOSERS[character]);
    else if (character === closers[0]) closers.shift();
  }
  return text + closers.join("");
}

function withEachDeleted(text, pattern) {
  return Array.from(text.matchAll(pattern), (match) => {
    return text.slice(0, match.index) + text.slice(match.index + match[0].length);
  });
}

/** Every prefix, bare and with its brackets closed, and the text less any one token or line. */
export function halfTyped(text) {
  const prefixes = Array.from(text, (_, length) => text.slice(0, length));
  return new Set([
    ...prefixes,
    ...prefixes.map(withBracketsClosed),
    ...withEachDeleted(text, /\w+|\S/g),
    ...withEachDeleted(text, /.+\n/g),
  ]);
}

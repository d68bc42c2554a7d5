// Which calls share a path, by ESLint's code path analysis, so that the plugin does not define its own denominator.

function reaches(from, to) {
  const seen = new Set(from);
  for (const segment of seen) for (const next of segment.nextSegments) seen.add(next);
  return to.some((segment) => seen.has(segment));
}

export function trackCalls() {
  const openPaths = [];
  const places = new Map();
  return {
    watch: (node) => places.set(node, []),
    listeners: {
      onCodePathStart: (path) => openPaths.push({ path, segments: new Set() }),
      onCodePathEnd: () => openPaths.pop(),
      onCodePathSegmentStart: (segment) => openPaths.at(-1).segments.add(segment),
      onCodePathSegmentEnd: (segment) => openPaths.at(-1).segments.delete(segment),
      "*:exit"(node) {
        if (!places.has(node)) return;
        const place = openPaths.map(({ path, segments }) => ({ path, segments: [...segments] }));
        places.set(node, place);
      },
    },
    /** A call in a callback counts as made where the callback is written. */
    sharePath(a, b) {
      const [first, second] = [places.get(a), places.get(b)];
      const level = first.findLastIndex(({ path }, index) => second[index]?.path === path);
      const [one, other] = [first[level].segments, second[level].segments];
      return reaches(one, other) || reaches(other, one);
    },
  };
}

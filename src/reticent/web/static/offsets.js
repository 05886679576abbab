// The server counts code points and JavaScript counts UTF-16 units. `start` and `end` stay the
// server's; `from` and `to` are ours.

export function locator(text) {
  const units = [0];
  for (const point of text) units.push(units.at(-1) + point.length);
  return (span) => ({ ...span, from: units[span.start], to: units[span.end] });
}

export function forServer(text, { kind, from, before, after }) {
  const start = [...text.slice(0, from)].length;
  return { kind, start, end: start + [...before].length, before, after };
}

// The findings of `old` as they stand in `text`. Those that the change touched are gone.
export function carried(findings, old, text) {
  const shorter = Math.min(old.length, text.length);
  let first = 0, tail = 0;
  while (first < shorter && old[first] === text[first]) first++;
  while (tail < shorter - first && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const past = old.length - tail, by = text.length - old.length;
  const moved = (span) => (span.from >= past ? { ...span, from: span.from + by, to: span.to + by } : span);
  const clear = (span) => span.to <= first || span.from >= past;
  return findings
    .filter((finding) => clear(finding) && finding.edits.every(clear))
    .map((finding) => ({ ...moved(finding), edits: finding.edits.map(moved) }));
}

// Mistakes in the form of an argument, which are found before the engine sees it.

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const name = (value.constructor as { name: string } | undefined)?.name ?? 'Object';
  return name === 'Object' ? 'an object' : `a ${name}`;
}

export const wrongType = (what: string, wanted: string, value: unknown): TypeError =>
  new TypeError(`${what} must be ${wanted}, not ${describe(value)}`);

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; ++i) {
    const next = [i + 1];
    for (let j = 0; j < b.length; ++j) {
      const replaced = (row[j] ?? 0) + Number(a[i] !== b[j]);
      next.push(Math.min(replaced, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

export function unknownWord(what: string, noun: string, word: string, known: readonly string[]): TypeError {
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '').slice(0, 64);
  const distances = known.map((other) => editDistance(plain(word), plain(other)));
  const least = Math.min(...distances);
  const help = least <= Math.max(2, word.length / 4)
    ? `did you mean "${known[distances.indexOf(least)] ?? ''}"?`
    : `choose from ${known.join(', ')}`;
  return new TypeError(`${what}: unknown ${noun} "${word}"; ${help}`);
}

export function checkKeys(value: unknown, known: readonly string[], what: string): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw wrongType(what, 'an object', value);
  for (const key of Object.keys(value)) {
    if (!known.includes(key)) throw unknownWord(what, 'key', key, known);
  }
  return value as Record<string, unknown>;
}

export function checkList(value: unknown, what: string): ArrayLike<unknown> {
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)) return value as ArrayLike<unknown>;
  throw wrongType(what, 'a list', value);
}

export function checkFunction(value: unknown, what: string): void {
  if (typeof value !== 'function') throw wrongType(what, 'a function', value);
}

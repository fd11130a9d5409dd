// C's names and comments, as JavaScript has them.
import type { Api, Enum } from './api.js';

export const camelCase = (name: string): string =>
  name.toLowerCase().replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

export const pascalCase = (name: string): string => camelCase(`_${name}`);

/** Each enumerator's word, which is its name without the start that all of them share. */
export function wordsOf({ values }: Enum): Map<string, string> {
  const names = [...values.keys()];
  let start = names[0] ?? '';
  do start = start.replace(/[^_]*_?$/, '');
  while (!names.every((name) => name.startsWith(start)));
  return new Map(names.map((name) => [name, values.has('ED_OK') ? name : camelCase(name.slice(start.length))]));
}

export function docComment(api: Api, comment: string, indent = ''): string {
  if (!comment) return '';
  const words = new Map([...api.enums.values()].flatMap((found) => [...wordsOf(found)]));
  words.set('ED_ALL_LAYERS', 'all');
  const text = comment
    .replace(/\bED_\w+/g, (name) => words.has(name) ? `'${words.get(name) ?? ''}'` : name)
    .replace(/`[a-z_]+`/g, camelCase)
    .replaceAll('the null handle', 'null')
    .replaceAll('INFINITY', 'Infinity');
  return `${indent}/** ${text} */\n`;
}

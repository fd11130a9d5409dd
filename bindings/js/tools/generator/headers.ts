// Reads the public headers. They keep to a small part of C, and the compiler checks what is read: see layout.ts.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { type Dimension, ROOT } from '../paths.js';

/** A field, a parameter or a function's result. */
export interface Item {
  name: string;
  /** Without `const`, stars, or Eider's prefix. */
  type: string;
  isConst: boolean;
  pointers: number;
  /** Of an array; otherwise 0. */
  length: number;
  comment: string;
}

export interface Struct {
  cName: string;
  comment: string;
  fields: Item[];
}

export interface Enum {
  comment: string;
  values: Map<string, number>;
}

export interface CFunction {
  name: string;
  cName: string;
  result: Item;
  parameters: Item[];
}

export interface Api {
  dimension: Dimension;
  structs: Map<string, Struct>;
  enums: Map<string, Enum>;
  aliases: Map<string, string>;
  functions: CFunction[];
}

const COMMENT = String.raw`((?:^//.*\n)*)`;

const unprefixed = (name: string): string => name.replace(/^ed[23]?_/, '');
const uncommented = (text: string): string => text.replace(/\/\/.*/g, '');
const prose = (lines = ''): string => lines.replace(/^\s*\/\/ ?/gm, '').replace(/\s+/g, ' ').trim();

function readWithIncludes(path: string, seen = new Set<string>()): string {
  if (seen.has(path)) return '';
  seen.add(path);
  return readFileSync(path, 'utf8').replace(/^#include "(.*)"$/gm, (_, name: string) =>
    readWithIncludes(join(dirname(path), name), seen));
}

/** Of a sum of products of numbers and macros. */
function evaluate(expression: string, source: string): number {
  const factor = (word: string): number => {
    if (/^\d+$/.test(word)) return Number(word);
    const body = new RegExp(String.raw`^#define ${word} \(?([\w +*]+)`, 'm').exec(source)?.[1];
    if (!body) throw new Error(`cannot evaluate "${word}" in the headers`);
    return evaluate(body, source);
  };
  const product = (term: string): number => term.split('*').reduce((all, word) => all * factor(word.trim()), 1);
  return expression.split('+').reduce((sum, term) => sum + product(term), 0);
}

function readItem(declaration: string, source: string, comment = ''): Item {
  const callback = /\(\*(\w+)\)\(/.exec(declaration)?.[1];
  if (callback) return { name: callback, type: 'void', isConst: false, pointers: 1, length: 0, comment };
  const [head = '', ...bounds] = declaration.replaceAll(']', '').split('[');
  const [type, name] = head.replace(/\b(const|struct)\b/g, '').match(/\w+/g) ?? [];
  if (!type || !name) throw new Error(`cannot read "${declaration}" in the headers`);
  return {
    name,
    type: unprefixed(type),
    isConst: /^\s*const\b/.test(head),
    pointers: head.split('*').length - 1,
    length: bounds.length ? evaluate(bounds.join('*'), source) : 0,
    comment,
  };
}

function readFields(body: string, source: string): Item[] {
  const lines = body.matchAll(/((?:^ *\/\/.*\n)*)^ *(\w[^;/]*);(.*)/gm);
  return [...lines].flatMap(([, above, declaration = '', beside]) => {
    const comment = `${prose(above)} ${prose(beside)}`.trim();
    const [head = '', ...others] = declaration.includes('(') ? [declaration] : declaration.split(', ');
    const first = readItem(head, source, comment);
    return [first, ...others.map((name) => ({ ...first, name }))];
  });
}

function readValues(body: string): Map<string, number> {
  const values = new Map<string, number>();
  let next = 0;
  for (const [, name = '', given] of uncommented(body).matchAll(/(\w+)(?: = (\w+))?/g)) {
    const value = given ? values.get(given) ?? Number(given) : next;
    values.set(name, value);
    next = value + 1;
  }
  return values;
}

/** A set of flags has no name in C, so it goes by the first word that its values share. */
function readEnums(source: string): Map<string, Enum> {
  const enums = new Map<string, Enum>();
  const statuses = [...source.matchAll(/^ +X\((\w+),/gm)].map(([, name]) => name).join();
  const found = source.matchAll(new RegExp(String.raw`${COMMENT}^(?:typedef )?enum (\w*) ?\{([^}]*)\}`, 'gm'));
  for (const [, comment, cName = '', body = ''] of found) {
    const name = unprefixed(cName) || `${/ED_([A-Z]+)/.exec(body)?.[1]?.toLowerCase() ?? ''}_flag`;
    enums.set(name, { comment: prose(comment), values: readValues(name === 'status' ? statuses : body) });
  }
  return enums;
}

function readFunctions(source: string): CFunction[] {
  const found = uncommented(source).matchAll(/^ED_API ([^(]+)\(([^)]*)\);/gm);
  return [...found].map(([, head = '', list = '']) => {
    const result = readItem(head, source);
    const parameters = list === 'void' ? [] : list.split(',').map((text) => readItem(text, source));
    return { name: unprefixed(result.name), cName: result.name, result, parameters };
  });
}

export function readApi(dimension: Dimension): Api {
  const source = readWithIncludes(join(ROOT, `include/eider/eider${dimension}d.h`));
  const structs = source.matchAll(new RegExp(String.raw`${COMMENT}^typedef struct (\w+) \{\n([^]*?)^\}`, 'gm'));
  const aliases = source.matchAll(/^typedef (\w+) (\w+);/gm);
  return {
    dimension,
    structs: new Map([...structs].map(([, comment, cName = '', body = '']) =>
      [unprefixed(cName), { cName, comment: prose(comment), fields: readFields(body, source) }])),
    enums: readEnums(source),
    aliases: new Map([...aliases].map(([, type = '', name = '']) => [unprefixed(name), unprefixed(type)])),
    functions: readFunctions(source),
  };
}

// One dimension's part of schema/api.json, which docs/bindings.md describes, as 32-bit WebAssembly has it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { type Dimension, ROOT } from '../paths.js';
import type * as json from './api-json.js';

/** A field, a parameter or a function's result. */
export interface Item extends Pick<json.Item, 'pointer' | 'meaning' | 'required' | 'enabled_by'> {
  name: string;
  /** Without Eider's prefix. */
  type: string;
  /** The enumeration whose values an integer holds, without Eider's prefix. */
  enum?: string;
  pointers: number;
  /** Of an array; otherwise 0. */
  length: number;
  comment: string;
}

export interface Field extends Item {
  offset: number;
}

export interface Struct {
  cName: string;
  comment: string;
  size: number;
  isHandle: boolean;
  /** The function that fills a definition with its defaults. */
  init?: string;
  fields: Field[];
}

export interface Enum {
  comment: string;
  isFlags: boolean;
  values: Map<string, number>;
}

export interface CFunction {
  name: string;
  cName: string;
  result: Item;
  parameters: Item[];
}

/** Each key is a name without Eider's prefix. */
export interface Api {
  dimension: Dimension;
  structs: Map<string, Struct>;
  enums: Map<string, Enum>;
  aliases: Map<string, string>;
  /** The opaque types, such as a world. */
  objects: Set<string>;
  /** Those that the library exports, which leaves out the inline ones. */
  functions: CFunction[];
}

const unprefixed = (name: string): string => name.replace(/^ed[23]?_/, '');
const oneLine = (comment = ''): string => comment.replace(/\s+/g, ' ');

const toItem = (item: json.Item): Item => ({
  ...item,
  name: item.name ?? '',
  type: unprefixed(item.type),
  enum: item.enum && unprefixed(item.enum),
  pointers: item.pointers ?? 0,
  length: item.array?.reduce((all, bound) => all * bound) ?? 0,
  comment: oneLine(item.comment),
});

const toEnum = ({ comment, flags = false, values }: json.Enum): Enum =>
  ({ comment: oneLine(comment), isFlags: flags, values: new Map(values.map(({ name, value }) => [name, value])) });

const toFunction = ({ name, result, parameters }: json.CFunction): CFunction =>
  ({ name: unprefixed(name), cName: name, result: toItem(result), parameters: parameters.map(toItem) });

function toStruct(struct: json.Struct, target: number): Struct {
  const measure = (values: number[]): number => {
    const value = values[target];
    if (value === undefined) throw new Error(`api.json has no layout of ${struct.name} for wasm32`);
    return value;
  };
  return {
    cName: struct.name,
    comment: oneLine(struct.comment),
    size: measure(struct.size),
    isHandle: struct.handle ?? false,
    init: struct.init && unprefixed(struct.init),
    fields: struct.fields.map((field) => ({ ...toItem(field), offset: measure(field.offset) })),
  };
}

export function readApi(dimension: Dimension): Api {
  const all = JSON.parse(readFileSync(join(ROOT, 'schema/api.json'), 'utf8')) as json.Description;
  const headers = all.modules.find(({ name }) => name === `${dimension}d`)?.headers ?? [];
  const own = <T extends json.Declaration>(list: T[]): T[] =>
    headers.flatMap((path) => list.filter(({ header }) => header === path));
  const table = <T extends json.Declaration, U>(list: T[], convert: (entry: T) => U): Map<string, U> =>
    new Map(own(list).map((entry) => [unprefixed(entry.name), convert(entry)]));
  return {
    dimension,
    structs: table(all.structs, (struct) => toStruct(struct, all.targets.indexOf('wasm32'))),
    enums: table(all.enums, toEnum),
    aliases: table(all.aliases, ({ type }) => unprefixed(type)),
    objects: new Set(own(all.objects).map(({ name }) => unprefixed(name))),
    functions: own(all.functions).filter(({ inline }) => !inline).map(toFunction),
  };
}

// Where 32-bit WebAssembly puts each field, and how it passes each value.
import type { Api, Item } from './headers.js';

export interface Layout {
  size: number;
  alignment: number;
  offsets: Map<string, number>;
}

const SIZES: Record<string, number | undefined> = {
  bool: 1, char: 1, uint8_t: 1, int: 4, int32_t: 4, uint32_t: 4, size_t: 4, float: 4, uint64_t: 8, double: 8,
};

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;
const word = (size: number): Layout => ({ size, alignment: size, offsets: new Map() });
const structOf = (api: Api, type: string) => api.structs.get(api.aliases.get(type) ?? type);

export function layoutOf(api: Api, type: string): Layout {
  const struct = structOf(api, type);
  if (!struct) {
    const size = api.enums.has(type) ? 4 : SIZES[api.aliases.get(type) ?? type];
    if (!size) throw new Error(`the size of ${type} is unknown`);
    return word(size);
  }
  const layout: Layout = { size: 0, alignment: 1, offsets: new Map() };
  for (const field of struct.fields) {
    const { size, alignment } = field.pointers ? word(4) : layoutOf(api, field.type);
    const offset = roundUp(layout.size, alignment);
    layout.offsets.set(field.name, offset);
    layout.size = offset + size * (field.length || 1);
    layout.alignment = Math.max(layout.alignment, alignment);
  }
  return { ...layout, size: roundUp(layout.size, layout.alignment) };
}

export const isHandle = (api: Api, type: string): boolean =>
  structOf(api, type)?.fields.map((field) => field.name).join() === 'id';

/** A struct goes by its address, unless it has only one number. */
export const goesByAddress = (api: Api, item: Item): boolean =>
  !item.pointers && structOf(api, item.type) !== undefined && !isHandle(api, item.type);

export const isWide = (api: Api, item: Item): boolean =>
  !item.pointers && (item.type === 'uint64_t' || isHandle(api, item.type));

/** C that compiles only if the compiler agrees with every size, offset and value. */
export function emitLayoutChecks(api: Api): string {
  const facts = [...api.structs].flatMap(([name, { cName }]) => {
    const { size, offsets } = layoutOf(api, name);
    return [`sizeof(${cName}) == ${size}`, ...[...offsets].map(([key, at]) => `offsetof(${cName}, ${key}) == ${at}`)];
  });
  for (const { values } of api.enums.values()) facts.push(...[...values].map(([key, value]) => `${key} == ${value}`));
  const checks = facts.map((fact) => `_Static_assert(${fact}, "the generator has misread a header");`);
  return [`#include <eider/eider${api.dimension}d.h>`, ...checks].join('\n');
}

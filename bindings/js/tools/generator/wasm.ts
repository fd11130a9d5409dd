// How WebAssembly passes each value, and a check that Emscripten agrees with api.json.
import type { Api, Item } from './api.js';

const structOf = (api: Api, type: string) => api.structs.get(api.aliases.get(type) ?? type);

export const isHandle = (api: Api, type: string): boolean => structOf(api, type)?.isHandle ?? false;

/** A struct goes by its address, unless it has only one number. */
export const goesByAddress = (api: Api, item: Item): boolean =>
  !item.pointers && structOf(api, item.type) !== undefined && !isHandle(api, item.type);

export const isWide = (api: Api, item: Item): boolean =>
  !item.pointers && (item.type === 'uint64_t' || isHandle(api, item.type));

/** C that compiles only if the compiler agrees with every size, offset and value. */
export function emitLayoutChecks(api: Api): string {
  const facts = [...api.structs.values()].flatMap(({ cName, size, fields }) =>
    [`sizeof(${cName}) == ${size}`, ...fields.map(({ name, offset }) => `offsetof(${cName}, ${name}) == ${offset}`)]);
  for (const { values } of api.enums.values()) facts.push(...[...values].map(([key, value]) => `${key} == ${value}`));
  const checks = facts.map((fact) => `_Static_assert(${fact}, "schema/api.json is stale: run make generated");`);
  return [`#include <eider/eider${api.dimension}d.h>`, ...checks].join('\n');
}

// For each C function: the type of its export, and a wrapper that takes and gives JavaScript's values.
import type { Api, CFunction, Item } from './api.js';
import { CALLED_RAW, LEFT_OUT } from './conventions.js';
import { camelCase } from './names.js';
import { listInput, listOutput, type Records } from './records.js';
import { goesByAddress, isHandle, isWide } from './wasm.js';

export const exportedFunctions = (api: Api): CFunction[] => api.functions.filter(({ name }) => !LEFT_OUT[name]);

export function emitExportTypes(api: Api): string {
  const typeOf = (item: Item): string => isWide(api, item) ? 'bigint' : 'number';
  const lines = exportedFunctions(api).map(({ name, result, parameters }) => {
    const list = parameters.map((item) => `${item.name}: ${typeOf(item)}`);
    if (goesByAddress(api, result)) list.unshift('result: number');
    const isVoid = goesByAddress(api, result) || (result.type === 'void' && !result.pointers);
    return `  ${name}: (${list.join(', ')}) => ${isVoid ? 'void' : typeOf(result)};`;
  });
  return `export interface EngineExports {\n${lines.join('\n')}\n}`;
}

/** One function's wrapper, gathered from its parameters in order. */
class Wrapper {
  private readonly signature: string[] = [];
  private readonly before: string[] = [];
  private readonly arguments: string[] = [];
  private world = 'null';
  /** What is given back through a parameter. `around` takes the call, and gives the last statements. */
  private result?: { type: string; around: (call: string) => string[] };

  constructor(private readonly records: Records, private readonly c: CFunction) {
    c.parameters.forEach((item, index) => {
      const { pointer } = item;
      if (item.type === 'allocator') this.arguments.push('0');
      else if (item.type === 'error') this.arguments.push('k.errorSlot');
      else if (item.type === 'world') this.addWorld(item, c.parameters[index + 1]);
      else if (item.name === c.result.pointer?.length) this.addEventCount();
      else if (this.isImplied(item.name)) this.arguments.push(item.name);
      else if (pointer?.capacity) this.addBuffer(item, pointer.capacity);
      else if (pointer && pointer.direction !== 'in') this.addOutput(item, pointer.length);
      else if (pointer?.length && pointer.nullable) this.addOptionalList(item, pointer.length);
      else if (pointer?.length) this.addList(item, pointer.length);
      else this.addValue(item);
    });
  }

  emit(): string {
    const { type, around } = this.result ?? this.returnedValue();
    const call = `checked(raw.${this.c.name}(${this.arguments.join(', ')}))`;
    return [
      `export const ${this.c.name} = (${this.signature.join(', ')}): ${type} => k.frame(${this.world}, () => {`,
      ...[...this.before, ...around(call)].map((line) => `  ${line}`),
      '});',
    ].join('\n');
  }

  /** Whether a parameter is a buffer's capacity or a given list's length, which the wrapper works out. */
  private isImplied(name: string): boolean {
    return this.c.parameters.some(({ pointer }) =>
      name === (pointer?.direction === 'in' ? pointer.length : pointer?.capacity));
  }

  /** A handle knows its world, so a function on a handle does not take one. */
  private addWorld(item: Item, next: Item | undefined): void {
    const isOnHandle = !this.c.name.startsWith('world_') && next && isHandle(this.records.api, next.type);
    const world = isOnHandle ? `${camelCase(next.name)}.world` : item.name;
    if (!isOnHandle) this.signature.push(`${item.name}: WorldBase`);
    if (this.world === 'null') this.world = world;
    this.arguments.push(`${this.records.formOf('world').codec}.lower(${world}, 'the world')`);
  }

  private addValue(item: Item): void {
    const { api } = this.records;
    const form = this.records.itemForm(item);
    const name = item.name === 'def' ? 'options' : camelCase(item.name);
    const isResource = api.objects.has(item.type);
    const type = isResource ? 'k.Resource' : isHandle(api, item.type) ? 'k.Handle' : form.input();
    const isDef = api.structs.get(item.type)?.init !== undefined;
    this.signature.push(`${name}: ${type}${isDef ? ' | null' : ''}`);
    if (isDef) this.arguments.push(`${name} === null ? 0 : k.put(${form.codec}, ${name}, '${name}')`);
    else if (goesByAddress(api, { ...item, pointers: 0 })) this.arguments.push(`k.put(${form.codec}, ${name}, '${name}')`);
    else this.arguments.push(`${form.codec}.lower(${name}, '${name}')`);
  }

  private addList(item: Item, count: string): void {
    const form = this.records.formOf(item.type);
    this.signature.push(`${item.name}: ${listInput(form)}`);
    this.before.push(`const [list, ${count}] = k.putList(${form.codec}, ${item.name}, '${item.name}');`);
    this.arguments.push('list');
  }

  /** A list that may be null, and whose count an earlier list has set. */
  private addOptionalList({ name, type }: Item, count: string): void {
    const form = this.records.formOf(type);
    this.signature.push(`${name}: ${listInput(form)} | null`);
    this.before.push(`if (${name}) k.checkLength('${name}', ${name}.length, ${count});`);
    this.arguments.push(`${name} ? k.putList(${form.codec}, ${name}, '${name}')[0] : 0`);
  }

  private addEventCount(): void {
    const form = this.records.formOf(this.c.result.type);
    this.before.push('const out = k.allocate(k.uint32.size);');
    this.arguments.push('out');
    const type = listOutput(form);
    this.result = { type, around: (call) => [`return k.readList(${form.codec}, ${call}, k.uint32.read(out)) as ${type};`] };
  }

  /** A call that cannot be repeated with a larger buffer needs a capacity that is enough from its caller. */
  private addBuffer(item: Item, capacity: string): void {
    const form = this.records.formOf(item.type);
    const given = item.pointer?.repeatable ? '' : ', enough';
    if (given) this.signature.push('enough: number');
    this.arguments.push('out');
    const type = listOutput(form);
    this.result = { type, around: (call) => [`return k.fillList(${form.codec}, (out, ${capacity}) => ${call}${given}) as ${type};`] };
  }

  /** One record, or one for each of `count`. */
  private addOutput(item: Item, count: string | undefined): void {
    const form = this.records.formOf(item.type);
    this.arguments.push('out');
    if (count) {
      const type = listOutput(form);
      const length = this.isImplied(count) ? count : `k.uint32.lower(${count}, '${count}')`;
      this.before.push(`const length = ${length};`, `const out = k.allocate(${form.codec}.size * length);`);
      this.result = { type, around: (call) => [`${call};`, `return k.readList(${form.codec}, out, length) as ${type};`] };
      return;
    }
    const read = `${form.codec}.read(out)`;
    const mayMiss = item.pointer?.only_if_true;
    this.before.push(`const out = k.blank(${form.codec});`);
    this.result = {
      type: form.output() + (mayMiss ? ' | null' : ''),
      around: (call) => mayMiss ? [`return ${call} ? ${read} : null;`] : [`${call};`, `return ${read};`],
    };
  }

  private returnedValue(): NonNullable<Wrapper['result']> {
    const { result, name } = this.c;
    if (result.type === 'status' || result.type === 'void') return { type: 'void', around: (call) => [`${call};`] };
    if (result.pointer?.kind === 'object') return { type: 'number', around: (call) => [`return ${call};`] };
    const form = this.records.itemForm(result);
    if (goesByAddress(this.records.api, result)) {
      this.before.push(`const out = k.allocate(${form.codec}.size);`);
      this.arguments.unshift('out');
      return { type: form.output(), around: (call) => [`${call};`, `return ${form.codec}.read(out);`] };
    }
    const isSure = isHandle(this.records.api, result.type) && /_create$|_get_body$/.test(name);
    return {
      type: isSure ? form.output().replace(' | null', '') : form.output(),
      around: (call) => [`return ${form.codec}.lift(${call})${isSure ? '!' : ''};`],
    };
  }
}

export function emitCalls(records: Records): string {
  return exportedFunctions(records.api)
    .filter(({ name }) => !CALLED_RAW.has(name) && !name.endsWith('_init_sized'))
    .map((c) => new Wrapper(records, c).emit())
    .join('\n\n');
}

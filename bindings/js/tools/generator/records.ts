// The types and codecs of C's values. Each is written when it is first asked for, so no unused one is published.
import * as rules from './conventions.js';
import type { Api, Enum, Item, Struct } from './headers.js';
import { isHandle, layoutOf } from './layout.js';
import { camelCase, docComment, pascalCase, wordsOf } from './names.js';

/** How one C value looks in JavaScript. */
export interface Form {
  /** An expression, for generated/records.ts. */
  codec: string;
  input(): string;
  output(): string;
  /** The typed array that a list of them is read as. */
  array?: string;
}

interface Member {
  key: string;
  comment: string;
  form: Form;
}

const form = (codec: string, output: string, input = output, array?: string): Form =>
  ({ codec, input: () => input, output: () => output, array });

const BUILT_IN: Record<string, Form | undefined> = {
  bool: form('k.bool', 'boolean'),
  float: form('k.float', 'number', 'number', 'Float32Array'),
  double: form('k.double', 'number', 'number', 'Float64Array'),
  int: form('k.int32', 'number'),
  int32_t: form('k.int32', 'number'),
  uint32_t: form('k.uint32', 'number', 'number', 'Uint32Array'),
  size_t: form('k.uint32', 'number', 'number', 'Uint32Array'),
  uint8_t: form('k.uint8', 'number', 'number', 'Uint8Array'),
  void: form('k.uint8', 'number', 'number', 'Uint8Array'),
  uint64_t: form('k.count64', 'number'),
  char: form('k.text', 'string'),
  vec: form('v.vec', 'v.Vec', 'v.VecLike', 'Float32Array'),
  point: form('v.point', 'v.Vec', 'v.VecLike', 'Float64Array'),
  rot: form('v.rot', 'v.Rotation', 'v.RotationLike'),
  angular: form('v.angular', 'v.Angular', 'v.AngularLike'),
};

const RESOURCES = new Set(['world', 'snapshot', 'hull', 'mesh']);
export const isResource = (type: string): boolean => RESOURCES.has(type);

export function listInput(item: Form): string {
  if (!item.array) return `readonly (${item.input()})[]`;
  return item.input() === 'number' ? 'ArrayLike<number>' : `readonly ${item.input()}[] | ArrayLike<number>`;
}

export const listOutput = (item: Form): string => item.array ?? `${item.output().replace(' | null', '')}[]`;

export class Records {
  private readonly forms = new Map<string, Form>();
  private readonly types = new Map<string, string>();
  private readonly codecs: (() => string)[] = [];

  constructor(readonly api: Api) {}

  /** `name` is that of the field, the parameter or the function, and tells what an integer stands for. */
  formOf(type: string, name = ''): Form {
    if (type === 'uint64_t') {
      if (/layers$|belongs_to|collides_with|ignored/.test(name)) return form('k.layers', 'k.Layers');
      if (/user_data$|seed/.test(name)) return form('k.uint64', 'number | bigint');
      if (name.endsWith('hash')) return form('k.hash', 'string');
    }
    if (type === 'uint32_t' && name.endsWith('locks')) return this.formOf('lock_flag');
    if (type === 'uint32_t' && name === 'switches') return this.formOf('draw_flag');
    const known = BUILT_IN[type] ?? this.forms.get(type);
    if (known) return known;
    const made = this.makeForm(type);
    this.forms.set(type, made);
    return made;
  }

  emitTypes(): string {
    return [...this.types.values()].join('\n\n');
  }

  exportedTypes(): string[] {
    return [...this.types.keys()].filter((name) => !rules.UNEXPORTED_TYPE.test(name)).sort();
  }

  emitCodecs(): string {
    return this.codecs.map((emit) => emit()).join('\n\n');
  }

  private makeForm(type: string): Form {
    const name = pascalCase(type);
    const struct = this.api.structs.get(type);
    const choices = this.api.enums.get(type);
    const alias = this.api.aliases.get(type);
    if (isResource(type) || isHandle(this.api, type)) {
      const maker = isResource(type) ? 'resource' : 'handle';
      this.codecs.push(() => `export const ${type} = k.${maker}<api.${name}>('${name}');`);
      return form(`r.${type}`, `api.${name} | null`);
    }
    if (choices) return this.enumForm(type, choices);
    if (struct) return this.structForm(type, struct);
    if (!alias) throw new Error(`${type} has no form in JavaScript`);
    const target = this.formOf(alias);
    const named = (as: string) => () => this.declare(as, () => `export type ${as} = ${target.output()};`);
    return { codec: target.codec, input: named(`${name}Init`), output: named(name) };
  }

  private declare(name: string, emit: () => string): string {
    if (!this.types.has(name)) this.types.set(name, emit());
    return `t.${name}`;
  }

  private enumForm(type: string, choices: Enum): Form {
    const words = [...wordsOf(choices)].map(([key, word]) => ({ word, value: choices.values.get(key) }));
    // Of two words for one value, the first is the one that is read.
    if (this.api.dimension === 2) words.sort((a, b) => Number(b.word === 'circle') - Number(a.word === 'circle'));
    const name = pascalCase(type === 'response' ? 'shape_response' : type); // the web has a Response
    const union = words.map(({ word }) => `'${word}'`).join(' | ');
    const word = this.declare(name, () => `${docComment(this.api, choices.comment)}export type ${name} = ${union};`);
    const isFlag = type.endsWith('_flag');
    const table = words.map((entry) => `${entry.word}: ${String(entry.value)}`).join(', ');
    this.codecs.push(() => `export const ${type} = k.${isFlag ? 'flags' : 'choice'}<${word}>({ ${table} });`);
    return form(`r.${type}`, isFlag ? `readonly ${word}[]` : word);
  }

  private fieldForm(owner: string, field: Item): Form {
    const path = `${owner}.${field.name}`;
    if (path === 'tile.form') {
      const word = this.formOf('tile_form');
      return { ...word, codec: `k.asByte(${word.codec})` };
    }
    if (path === 'world_def.mix_priority') {
      const mix = this.formOf('mix');
      return form(`k.ranking(${mix.codec}, ${field.length})`, `readonly ${mix.output()}[]`);
    }
    if (owner === 'material' && field.length) return this.formOf('vec');
    const item = this.formOf(field.type, field.name);
    if (path === 'probe.geometry') {
      return { codec: `k.ifTyped(${item.codec})`, input: () => `${item.input()} | null`, output: () => `${item.output()} | null` };
    }
    if (!field.length) return item;
    if (field.type === 'char') return form('k.inlineText', 'string');
    const list = (of: () => string) => () => `(${of()})[]`;
    const codec = `k.fixedList(${item.codec}, ${field.length})`;
    return { codec, input: list(() => item.input()), output: list(() => item.output()) };
  }

  /** Its codec is at the address of the record, since it must see the count too. */
  private listForm(owner: string, struct: Struct, field: Item, count: Item | undefined): Form {
    const { offsets } = layoutOf(this.api, owner);
    const path = `${owner}.${field.name}`;
    const formula = rules.impliedLengths(this.api.dimension)[path]?.replace(/\w+/g, (word) => {
      const other = struct.fields.find(({ name }) => name === word);
      return other ? `Number(${this.formOf(other.type).codec}.read(at + ${String(offsets.get(word))}))` : word;
    });
    if (!count && !formula) throw new Error(`the length of ${path} is unknown: add it to conventions.ts`);
    const item = this.formOf(field.type);
    const orNull = !count || rules.NULLABLE_LISTS.has(path) ? ' | null' : '';
    const length = count ? String(offsets.get(count.name)) : `(at) => ${String(formula)}`;
    return {
      codec: `k.listField(${item.codec}, ${String(offsets.get(field.name))}, ${length}, ${String(orNull !== '')})`,
      input: () => listInput(item) + orNull,
      output: () => listOutput(item) + orNull,
    };
  }

  private structForm(type: string, struct: Struct): Form {
    const { size, offsets } = layoutOf(this.api, type);
    const members: Member[] = [];
    const entries: string[] = [];
    const hidden: string[] = [];
    const counts = new Set<Item | undefined>();
    struct.fields.forEach((field, index) => {
      const offset = String(offsets.get(field.name));
      if (rules.HIDDEN_FIELD.test(field.name) || field.type === 'void') hidden.push(`${field.name}: ${offset}`);
      else if (!counts.has(field)) {
        const isList = field.pointers > (isResource(field.type) || field.type === 'char' ? 1 : 0);
        const next = struct.fields[index + 1];
        const count = isList && next?.type === 'size_t' && next.name.endsWith('count') ? next : undefined;
        const fieldForm = isList ? this.listForm(type, struct, field, count) : this.fieldForm(type, field);
        counts.add(count);
        members.push({ key: camelCase(field.name), comment: field.comment, form: fieldForm });
        entries.push(`  ${camelCase(field.name)}: [${isList ? '0' : offset}, ${fieldForm.codec}],`);
      }
    });

    const isDef = type.endsWith('_def');
    const stem = pascalCase(type.replace(/_def$/, ''));
    const [input, output] = isDef ? [`${stem}Options`, `${stem}Settings`] : [`${stem}Init`, stem];
    this.codecs.push(() => [
      `export const ${type} = k.record<${this.types.has(output) ? `t.${output}` : 'unknown'}>(${size}, {`,
      ...entries,
      `}, { ${extrasOf(type).join(', ')} });`,
      `export const ${type}_wiring = { ${hidden.join(', ')} };`,
    ].join('\n'));
    const optional = (key: string) => rules.REQUIRED_FIELDS[type]?.includes(key) ? '' : '?';
    const declare = (name: string, line: (member: Member) => string) => () => this.declare(name, () => {
      const lines = members.map((member) => `${docComment(this.api, member.comment, '  ')}  ${line(member)};\n`);
      return `${docComment(this.api, struct.comment)}export interface ${name} {\n${lines.join('')}}`;
    });
    return {
      codec: `r.${type}`,
      input: declare(input, (member) => `${member.key}${optional(member.key)}: ${member.form.input()}`),
      output: declare(output, (member) => `${member.key}: ${member.form.output()}`),
    };
  }
}

function extrasOf(type: string): string[] {
  const [defaults, implied, required] = [rules.DEFAULTS[type], rules.IMPLIED_FLAGS[type], rules.REQUIRED_FIELDS[type]];
  return [
    type.endsWith('_def') && `initSized: raw.${type}_init_sized`,
    defaults && `defaults: (): unknown => (${defaults})`,
    implied && `implied: ${JSON.stringify(implied)}`,
    required && `required: ${JSON.stringify(required)}`,
  ].filter((extra): extra is string => Boolean(extra));
}

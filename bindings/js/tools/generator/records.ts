// The types and codecs of C's values. Each is written when it is first asked for, so no unused one is published.
import type { Api, Enum, Field, Item, Struct } from './api.js';
import * as rules from './conventions.js';
import { camelCase, docComment, pascalCase, wordsOf } from './names.js';
import { isHandle } from './wasm.js';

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
  field: Field;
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

const MEANINGS = {
  layers: form('k.layers', 'k.Layers'),
  bits: form('k.uint64', 'number | bigint'),
  hash: form('k.hash', 'string'),
};

const OPERATORS: Record<string, string | undefined> = { or: '||', max: 'Math.max' };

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

  /** The form of an item's type, unless api.json says that the integer stands for something. */
  itemForm(item: Item): Form {
    if (item.meaning) return MEANINGS[item.meaning];
    if (!item.enum) return this.formOf(item.type);
    const word = this.formOf(item.enum);
    return item.type === 'uint8_t' ? { ...word, codec: `k.asByte(${word.codec})` } : word;
  }

  formOf(type: string): Form {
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
    if (this.api.objects.has(type) || isHandle(this.api, type)) {
      const maker = this.api.objects.has(type) ? 'resource' : 'handle';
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
    const table = words.map((entry) => `${entry.word}: ${String(entry.value)}`).join(', ');
    this.codecs.push(() => `export const ${type} = k.${choices.isFlags ? 'flags' : 'choice'}<${word}>({ ${table} });`);
    return form(`r.${type}`, choices.isFlags ? `readonly ${word}[]` : word);
  }

  private fieldForm(owner: string, field: Item): Form {
    const path = `${owner}.${field.name}`;
    if (path === 'world_def.mix_priority') {
      const mix = this.formOf('mix');
      return form(`k.ranking(${mix.codec}, ${field.length})`, `readonly ${mix.output()}[]`);
    }
    if (owner === 'material' && field.length) return this.formOf('vec');
    const item = this.itemForm(field);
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
  private listForm(struct: Struct, field: Field): Form {
    const count = countOf(struct, field);
    const item = this.formOf(field.type);
    const orNull = !count || field.pointer?.nullable ? ' | null' : '';
    const length = count ? String(count.offset) : `(at) => ${this.formula(struct, field.pointer?.length ?? '')}`;
    return {
      codec: `k.listField(${item.codec}, ${field.offset}, ${length}, ${String(orNull !== '')})`,
      input: () => listInput(item) + orNull,
      output: () => listOutput(item) + orNull,
    };
  }

  /** A length from api.json, as JavaScript that reads the record at the address `at`. */
  private formula(struct: Struct, length: string): string {
    return length.replace(/\w+/g, (word) => {
      const field = struct.fields.find(({ name }) => name === word);
      return field ? `Number(${this.formOf(field.type).codec}.read(at + ${field.offset}))` : OPERATORS[word] ?? word;
    });
  }

  private structForm(type: string, struct: Struct): Form {
    const members: Member[] = [];
    const entries: string[] = [];
    const hidden = struct.fields.filter(isHidden).map(({ name, offset }) => `${name}: ${offset}`);
    const counts = new Set(struct.fields.map((field) => countOf(struct, field)));
    for (const field of struct.fields.filter((each) => !isHidden(each) && !counts.has(each))) {
      const isList = field.pointer?.kind === 'array';
      const fieldForm = isList ? this.listForm(struct, field) : this.fieldForm(type, field);
      members.push({ key: camelCase(field.name), field, form: fieldForm });
      entries.push(`  ${camelCase(field.name)}: [${isList ? 0 : field.offset}, ${fieldForm.codec}],`);
    }

    const stem = pascalCase(type.replace(/_def$/, ''));
    const [input, output] = struct.init ? [`${stem}Options`, `${stem}Settings`] : [`${stem}Init`, stem];
    this.codecs.push(() => [
      `export const ${type} = k.record<${this.types.has(output) ? `t.${output}` : 'unknown'}>(${struct.size}, {`,
      ...entries,
      `}, { ${extrasOf(type, struct).join(', ')} });`,
      `export const ${type}_wiring = { ${hidden.join(', ')} };`,
    ].join('\n'));
    const declare = (name: string, line: (member: Member) => string) => () => this.declare(name, () => {
      const lines = members.map((member) => `${docComment(this.api, member.field.comment, '  ')}  ${line(member)};\n`);
      return `${docComment(this.api, struct.comment)}export interface ${name} {\n${lines.join('')}}`;
    });
    return {
      codec: `r.${type}`,
      input: declare(input, (member) => `${member.key}${member.field.required ? '' : '?'}: ${member.form.input()}`),
      output: declare(output, (member) => `${member.key}: ${member.form.output()}`),
    };
  }
}

const isHidden = ({ name, pointer }: Field): boolean =>
  rules.HIDDEN_FIELDS.has(name) || pointer?.kind === 'callback' || pointer?.kind === 'context';

/** The field that is set from a list's length. Of two lists with one count, the first sets it and the second follows. */
function countOf({ fields }: Struct, list: Field): Field | undefined {
  const length = list.pointer?.length;
  const isFirst = fields.find(({ pointer }) => pointer?.length === length) === list;
  return isFirst ? fields.find(({ name }) => name === length) : undefined;
}

function extrasOf(type: string, { init, fields }: Struct): string[] {
  const defaults = rules.DEFAULTS[type];
  // Giving a field sets the flag that makes it count.
  const implied = fields.flatMap(({ name, enabled_by: flag }) => flag ? [[camelCase(name), camelCase(flag)]] : []);
  const required = fields.filter((field) => field.required).map(({ name }) => camelCase(name));
  return [
    init && `initSized: raw.${init}`,
    defaults && `defaults: (): unknown => (${defaults})`,
    implied.length > 0 && `implied: ${JSON.stringify(Object.fromEntries(implied))}`,
    required.length > 0 && `required: ${JSON.stringify(required)}`,
  ].filter((extra): extra is string => Boolean(extra));
}

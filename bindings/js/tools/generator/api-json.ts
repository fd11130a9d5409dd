// The keys of schema/api.json that the generator reads. docs/bindings.md describes them.

export interface Pointer {
  kind: 'object' | 'value' | 'array' | 'text' | 'callback' | 'context';
  direction: 'in' | 'out' | 'inout';
  nullable: boolean;
  length?: string;
  capacity?: string;
  repeatable?: boolean;
  only_if_true?: boolean;
}

export interface Item {
  name?: string;
  type: string;
  pointers?: number;
  array?: number[];
  pointer?: Pointer;
  meaning?: 'layers' | 'bits' | 'hash';
  enum?: string;
  required?: boolean;
  enabled_by?: string;
  comment?: string;
}

export interface Declaration {
  name: string;
  header: string;
  comment?: string;
}

export interface Enum extends Declaration {
  flags?: boolean;
  values: { name: string; value: number }[];
}

export interface Struct extends Declaration {
  size: number[];
  handle?: boolean;
  init?: string;
  fields: (Item & { offset: number[] })[];
}

export interface CFunction extends Declaration {
  inline?: boolean;
  result: Item;
  parameters: Item[];
}

export interface Description {
  targets: string[];
  modules: { name: string; headers: string[] }[];
  enums: Enum[];
  aliases: (Declaration & { type: string })[];
  objects: Declaration[];
  structs: Struct[];
  functions: CFunction[];
}

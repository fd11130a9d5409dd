// The codecs make objects of the public classes, which call through the codecs. This list breaks that circle.

export interface Class<T> {
  readonly prototype: T;
}

const classes = new Map<string, Class<unknown>>();

export function enrol(name: string, type: Class<unknown>): void {
  classes.set(name, type);
}

export const classNamed = <T>(name: string): Class<T> => classes.get(name) as Class<T>;

export const isA = <T>(type: Class<T>, value: unknown): value is T => value instanceof (type as new () => T);

/** Its constructor is closed to users. */
export const construct = <T>(type: Class<T>, ...values: unknown[]): T =>
  new (type as new (...values: unknown[]) => T)(...values);

// All that the generated code calls.
export * from './codec.js';
export * from './composites.js';
export * from './errors.js';
export * from './frame.js';
export * from './handle.js';
export * from './lists.js';
export * from './resource.js';
export * from './scalars.js';

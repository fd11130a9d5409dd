export * from './index-base.js';
export { Wing } from './wing.js';

export * from './index-base.js';
export { TileMap } from './tile-map.js';

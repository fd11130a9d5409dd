import { Stepper } from 'eider-physics/3d';
import * as THREE from 'three';

import { type Demo, TIME_STEP } from './demo.js';
import { BoomerangDemo } from './demos/boomerang.js';
import { duckPond } from './demos/duck-pond.js';
import { explosion } from './demos/explosion.js';
import { helloWorld } from './demos/hello-world.js';
import { Input } from './input.js';
import { parseScene, type SceneFile } from './scene.js';

/** By the names of their scene files. */
const DEMOS = new Map<string, (file: SceneFile, canvas: HTMLCanvasElement) => Demo>([
  ['duck-pond', duckPond],
  ['explosion', explosion],
  ['boomerang', (file) => new BoomerangDemo(file)],
  ['hello-world', helloWorld],
]);

declare global {
  /** The running demo, to play with from the browser's console. */
  var demo: Demo | null;
}

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

function setText(id: string, text = ''): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

const canvas = element('picture') as HTMLCanvasElement;
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
const stepper = new Stepper(TIME_STEP);
const input = new Input(canvas, () => demo);
const chosenName = (): string => DEMOS.has(location.hash.slice(1)) ? location.hash.slice(1) : 'duck-pond';
let lastTime: number | undefined;

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  demo?.view.resize(canvas.clientWidth, canvas.clientHeight);
}

async function start(): Promise<void> {
  const name = chosenName();
  const response = await fetch(`scenes/${name}.json`);
  if (!response.ok) throw new Error(`scenes/${name}.json: ${response.statusText}`);
  const file = parseScene(await response.text());
  if (name !== chosenName()) return;

  input.forgetGestures();
  demo?.view.dispose();
  demo?.world.dispose();
  demo = DEMOS.get(name)?.(file, canvas) ?? null;
  resize();
  setText('title', file.view.title);
  setText('description', file.view.description);
  setText('help', demo?.help);
  setText('problem');
  for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = String(link.getAttribute('href') === `#${name}`);
}

function play(running: Demo, seconds: number): void {
  for (let steps = stepper.advance(seconds); steps > 0; --steps) {
    running.beforeStep?.(input.keys);
    running.world.step(TIME_STEP);
    running.afterStep?.();
  }
  running.animate?.(seconds);
  running.view.update(stepper.blend);
  renderer.render(running.view.scene, running.view.camera);
  setText('status', running.status?.());
  setText('action', running.action?.label());
}

function drawFrame(time: number): void {
  requestAnimationFrame(drawFrame);
  const seconds = Math.max(0, time - (lastTime ?? time)) / 1000;
  lastTime = time;
  if (demo) play(demo, seconds);
}

globalThis.demo = null;
renderer.shadowMap.enabled = true;
addEventListener('resize', resize);
addEventListener('hashchange', () => void start());
element('restart').addEventListener('click', () => void start());
element('action').addEventListener('click', () => demo?.action?.run());
requestAnimationFrame(drawFrame);
await start();

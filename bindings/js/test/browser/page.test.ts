// Plays the demos in Chromium, by mouse and by touch. It leaves pictures in the build folder's screenshots.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';

import { chromium, type Page } from 'playwright-core';

import { servePage } from '../../tools/page.js';
import { BUILD } from '../../tools/paths.js';
import { present } from '../support/checks.js';

interface Place { x: number; y: number }

/** A mouse or a finger. */
interface Hand {
  down(place: Place): Promise<unknown>;
  move(place: Place): Promise<unknown>;
  up(): Promise<unknown>;
}

declare global {
  var passTime: (seconds: number) => void;
}

// The test makes the frames, so that they do not depend on the machine's speed. It draws only the last.
const CLOCK = `{
  let time = 0, next;
  window.requestAnimationFrame = (callback) => { next = callback; };
  window.passTime = (seconds) => {
    for (let left = Math.round(10 * seconds); left >= 0; --left) {
      demo.view.scene.visible = left === 0;
      next(time += left ? 100 : 0);
    }
  };
}`;

const server = await servePage(0);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  args: ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-quic', '--disable-sync'],
});

function mouseOf({ mouse }: Page): Hand {
  return { down: ({ x, y }) => mouse.move(x, y).then(() => mouse.down()), move: ({ x, y }) => mouse.move(x, y), up: () => mouse.up() };
}

async function fingerOf(page: Page): Promise<Hand> {
  const session = await page.context().newCDPSession(page);
  const send = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: Place[]) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  return { down: (place) => send('touchStart', place), move: (place) => send('touchMove', place), up: () => send('touchEnd') };
}

async function playEachDemo(isTouch: boolean): Promise<void> {
  const device = isTouch ? 'touch' : 'mouse';
  const page = await browser.newPage({ hasTouch: isTouch, viewport: isTouch ? { width: 390, height: 720 } : { width: 1100, height: 620 } });
  const hand = isTouch ? await fingerOf(page) : mouseOf(page);
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.addInitScript(CLOCK);

  const pass = (seconds: number) => page.evaluate((time) => { passTime(time); }, seconds);
  const positionOf = async (name: string) => present(await page.evaluate((key) => demo?.world.findBody(key)?.position, name));
  const placeOf = async (point: Place) => present(await page.evaluate((at) => demo?.view.project(at), point));
  const status = async () => present(await page.textContent('#status'));
  const shoot = (name: string) => page.screenshot({ path: join(BUILD, `screenshots/${name}-${device}.png`) });
  const press = (selector: string) => page.dispatchEvent(selector, 'click');

  async function open(name: string, title: string, seconds: number): Promise<void> {
    if (page.url() === 'about:blank') await page.goto(`${server.url}#${name}`);
    else await press(`a[href="#${name}"]`);
    await page.waitForFunction((text) => document.getElementById('title')?.textContent === text, title, { polling: 50 });
    await pass(seconds);
  }

  async function tap(point: Place): Promise<void> {
    await hand.down(await placeOf(point));
    await hand.up();
  }

  await test(`${device}: a duck is pushed under, and comes up`, async () => {
    const wetShare = async () => present(await page.evaluate(() => demo?.world.findBody('resting')?.immersion.fraction));
    await open('duck-pond', 'Duck pond', 3);
    const start = await positionOf('resting');
    await hand.down(await placeOf({ ...start, y: start.y + 0.12 }));
    await hand.move(await placeOf({ ...start, y: -1.1 }));
    await pass(1);
    await shoot('duck-pond');
    assert.ok(await wetShare() > 0.99);
    await hand.up();
    await pass(4);
    assert.ok(await wetShare() < 0.5);
    await press('#action');
    await pass(2);
    assert.ok(Math.abs((await positionOf('resting')).y) < 0.25);
    assert.equal(await status(), '0 on true buoyancy, 6 on float points');
  });

  await test(`${device}: an explosion throws what is near, and leaves what is far`, async () => {
    await open('explosion', 'Explosion', 0.5);
    await tap({ x: -0.3, y: 0.3 });
    await pass(0.2);
    assert.match(await status(), /^\d+ bodies pushed$/);
    assert.ok((await positionOf('ball')).y > 0.6 && (await positionOf('far')).y < 0.26);
    await shoot('explosion');
  });

  await test(`${device}: the boomerang collects coins and is caught, and the player walks`, async () => {
    await open('boomerang', 'Boomerang', 0);
    await tap({ x: 3, y: 0 });
    await pass(0.5);
    await shoot('boomerang');
    await pass(2);
    assert.equal(await status(), 'Ready. Catches: 1. Coins: 2 of 8');
    await hand.down(await placeOf({ x: 0, y: 0 }));
    await hand.move(await placeOf({ x: -3, y: 0 }));
    await pass(0.5);
    await hand.up();
    assert.ok((await positionOf('player')).x < -1.5);
  });

  await test(`${device}: a letter is lifted, and a drag elsewhere turns the camera`, async () => {
    await open('hello-world', 'Hello World', 2);
    const start = await positionOf('O2');
    await hand.down(await placeOf({ ...start, y: start.y + 1.1 }));
    await hand.move(await placeOf({ ...start, y: 3.5 }));
    await pass(1);
    assert.ok((await positionOf('O2')).y > 1.5);
    await shoot('hello-world');
    await hand.up();
    const floor = await placeOf({ x: 0, y: -1.5 });
    await hand.down(floor);
    await hand.move({ x: floor.x + 80, y: floor.y });
    await hand.up();
    assert.ok(Math.abs(present(await page.evaluate(() => demo?.view.camera.position.x))) > 1);
  });

  await test(`${device}: the page has had no error`, () => { assert.deepEqual(problems, []); });
  await page.close();
}

try {
  for (const isTouch of [false, true]) await playEachDemo(isTouch);
} finally {
  await browser.close();
  await server.close();
}

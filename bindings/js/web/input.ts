// Gives the mouse, the fingers and the keys to the demo that is running.
import type { Demo, Gesture, Pointer } from './demo.js';

export class Input {
  readonly keys = new Set<string>();
  private readonly gestures = new Map<number, Gesture>();

  constructor(private readonly canvas: HTMLCanvasElement, private readonly current: () => Demo | null) {
    // In the capture phase, so that a press on a body never reaches the camera's controls.
    canvas.addEventListener('pointerdown', (event) => { this.press(event); }, { capture: true });
    canvas.addEventListener('pointermove', (event) => this.gestures.get(event.pointerId)?.move?.(this.pointerOf(event)));
    canvas.addEventListener('pointerup', (event) => { this.release(event); });
    canvas.addEventListener('pointercancel', (event) => { this.release(event); });
    addEventListener('keydown', (event) => { this.pressKey(event); });
    addEventListener('keyup', (event) => this.keys.delete(event.code));
    addEventListener('blur', () => { this.keys.clear(); });
  }

  /** For when their world has gone. */
  forgetGestures(): void {
    this.gestures.clear();
  }

  private pointerOf({ clientX, clientY, shiftKey }: PointerEvent): Pointer {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top, shiftKey };
  }

  private press(event: PointerEvent): void {
    const gesture = event.button === 0 ? this.current()?.press(this.pointerOf(event)) : null;
    if (!gesture) return;
    this.gestures.set(event.pointerId, gesture);
    this.canvas.setPointerCapture(event.pointerId);
    event.stopImmediatePropagation();
  }

  private release(event: PointerEvent): void {
    const gesture = this.gestures.get(event.pointerId);
    if (!gesture) return;
    this.gestures.delete(event.pointerId);
    gesture.release?.(this.pointerOf(event));
    event.stopImmediatePropagation();
  }

  private pressKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.keys.add(event.code);
    const action = this.current()?.action;
    if (action?.key !== event.code) return;
    event.preventDefault();
    if (!event.repeat) action.run();
  }
}

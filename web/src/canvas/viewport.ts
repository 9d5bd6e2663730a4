/** The main canvas's camera. It fits the board until the user moves it. */

import { computed, signal } from "@preact/signals";
import type { Board, Cell } from "../model/board";
import { type Camera, type Point, fitted, moved, showing } from "./camera";

const STILL: Camera = { x: 0, y: 0, scale: 1 };

export class Viewport {
  readonly size = signal({ width: 0, height: 0 });
  /** With the key of what it was chosen for. */
  private readonly chosen = signal<{ camera: Camera; key: string } | null>(null);

  readonly camera = computed(() => {
    const board = this.board();
    if (this.chosen.value?.key === this.key()) return this.chosen.value.camera;
    return board ? fitted(board, this.size.value) : STILL;
  });

  /** The view fits again when the board's size changes, or its `occasion`. */
  constructor(
    private readonly board: () => Board | undefined,
    private readonly occasion: () => string,
  ) {}

  get middle(): Point {
    return { x: this.size.value.width / 2, y: this.size.value.height / 2 };
  }

  fit(): void {
    this.chosen.value = null;
  }

  move(from: Point, to: Point, factor = 1): void {
    const board = this.board();
    if (board) this.choose(moved(this.camera.value, board, this.size.value, [from, to], factor));
  }

  zoom(factor: number, about = this.middle): void {
    this.move(about, about, factor);
  }

  show(cell: Cell): void {
    const [old, camera] = [this.camera.value, showing(this.camera.value, this.size.value, cell)];
    if (camera.x !== old.x || camera.y !== old.y) this.choose(camera);
  }

  private choose(camera: Camera): void {
    this.chosen.value = { camera, key: this.key() };
  }

  private key(): string {
    return [this.board()?.rows, this.board()?.cols, this.occasion()].join();
  }
}

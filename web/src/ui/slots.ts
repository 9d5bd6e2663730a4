/** Lengths, or counts by length, gathered into as many slots as there is room for. */

import type { Facts } from "../engine/protocol";

export interface Slot {
  readonly low: number;
  high: number;
  /** A length in it that some route has, or else one that is open, or else its lowest. */
  pick: number;
  /** In a strip, its share of proved lengths. In a chart, its share of the tallest bar. */
  filled: number;
  /** Its share of undecided lengths. */
  open: number;
  /** Routes, in a chart. */
  count: bigint;
}

type Runs = NonNullable<Facts["feasible"]>;

export function slotsOf(facts: Facts, room: number): Slot[] {
  const counts = Object.entries(facts.by_length ?? {});
  const proved: Runs = facts.feasible ?? counts.map(([moves]) => [Number(moves), Number(moves)]);
  const all = [...proved, ...(facts.open ?? [])];
  if (all.length === 0) return [];
  const least = all.reduce((low, run) => Math.min(low, run[0]), Infinity);
  const most = all.reduce((high, run) => Math.max(high, run[1]), 0);
  // With a free end, both parities occur.
  const step = all.some(([low]) => (low - least) % 2 !== 0) ? 1 : 2;
  const width = step * Math.ceil(((most - least) / step + 1) / room);
  const slots = Array.from({ length: Math.floor((most - least) / width) + 1 }, (_, at): Slot => {
    const low = least + at * width;
    return {
      low,
      high: Math.min(low + width - step, most),
      pick: low,
      filled: 0,
      open: 0,
      count: 0n,
    };
  });
  const slotAt = (moves: number) => slots[Math.floor((moves - least) / width)];
  for (const [runs, share] of [
    [facts.open ?? [], "open"],
    [proved, "filled"],
  ] as const) {
    for (const [low, high] of runs) {
      for (let moves = low; moves <= high; moves += 2) {
        const slot = slotAt(moves);
        if (!slot) continue;
        if (slot[share] === 0) slot.pick = moves;
        slot[share] += step / (slot.high - slot.low + step);
      }
    }
  }
  if (counts.length === 0) return slots;
  for (const [moves, count] of counts) {
    const slot = slotAt(Number(moves));
    if (slot) slot.count += BigInt(count);
  }
  const tallest = slots.reduce((high, { count }) => (count > high ? count : high), 1n);
  for (const slot of slots) slot.filled = Number((slot.count * 1000n) / tallest) / 1000;
  return slots;
}

/** Costs or distances as shades. */

import { SHADES } from "./palette";
import { type Scene, remembered } from "./scene";

export const UNSHADED = 255;

/** Past this ratio of the greatest cost to the least, even bands would leave most cells alike. */
const MOST_LINEAR_RATIO = 100;

export interface Heat {
  readonly values: Float64Array;
  readonly shades: Uint8Array;
  readonly least: number;
  readonly most: number;
}

const shaded = remembered((values: Float64Array): Heat => {
  let [least, most] = [Infinity, 0];
  for (const value of values) {
    if (value >= 0 && value < least) least = value;
    if (value > most) most = value;
  }
  const scaled = least > 0 && most > least * MOST_LINEAR_RATIO ? Math.log : (it: number) => it;
  const [low, range] = [scaled(least), scaled(most) - scaled(least) || 1];
  const shades = new Uint8Array(values.length);
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? -1;
    shades[index] =
      value < 0 ? UNSHADED : Math.round(((scaled(value) - low) / range) * (SHADES - 1));
  }
  return { values, shades, least, most };
});

export function heatOf({ distances, board }: Scene): Heat | null {
  const values = distances ?? board.costs;
  return values && shaded(values);
}

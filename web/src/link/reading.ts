/** The reading options as keys and values: a link's, or those that a refusal suggests. */

import { parseCell, parseSize, parseTerrain } from "../model/text";
import type { Reading } from "../model/workspace";
import { type Entry, damaged, quoted } from "./fragment";

export function withEntry(reading: Reading, [key, value]: Entry): Reading {
  switch (key) {
    case "wall":
      return { ...reading, walls: [...reading.walls, value] };
    case "terrain":
      return { ...reading, terrain: [...reading.terrain, parseTerrain(value)] };
    case "start":
    case "goal":
      return { ...reading, [key]: value };
    case "from":
    case "to":
      return { ...reading, [key]: parseCell(value) };
    case "costs":
      return { ...reading, costs: true };
    case "light-walls":
      return { ...reading, lightWalls: true };
    case "size": {
      const size = parseSize(value);
      if (!size) throw damaged(`size should be ROWSxCOLS, and is ${quoted(value)}`);
      return { ...reading, size };
    }
    default:
      return reading;
  }
}

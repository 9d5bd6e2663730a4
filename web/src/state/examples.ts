/** The gallery. */

import boulders from "../../../examples/boulders.txt?raw";
import garden from "../../../examples/garden.txt?raw";
import numbrix from "../../../examples/numbrix.txt?raw";
import tempter from "../../../examples/tempter.in?raw";
import type { Order } from "../engine/protocol";
import { fragmentOf } from "../link/fragment";
import { parseLink } from "../link/parse";
import { NO_LIMITS, type Question } from "../model/workspace";
import { NO_ORDER, generate } from "./create";
import type { Step } from "./store";

export interface Example {
  readonly title: string;
  readonly about: string;
  readonly load: () => Promise<Step>;
}

const HILLS = `1111122344432211111111
1111234567654321111221
1112346899865321112332
1112357999975311123443
1111246899864210013554
1111134566542100002454
2211122343321100001343
3321111121111110011232
4532111111112221111121
5653210011124542111111
4554200001246864211111
3343100001357975311111
1221110011246864211111`;

const DUNGEON = `S....#.....#.....
.....#..#..#.###.
.#####..#......#.
........####...#.
.....#.....#.###.
##.###.....#.....
.....#.###.###.##
.#.......#.......
.#...#...#.#.....
.....#.....#....D`;

const LAWN = `S.........
..##......
..##..##..
......##..
..........
....##....
....##....
..........`;

const linked = (text: string, rest: string) => async (): Promise<Step> => {
  const opened = await parseLink(`${fragmentOf([["maze", text]])}&${rest}`);
  return opened.maze ? { ...opened, source: null } : opened;
};

const made =
  (order: Partial<Order> & { kind: string }, seed: string, question: Partial<Question> = {}) =>
  (): Promise<Step> =>
    generate({ ...NO_ORDER, ...order, limits: { ...NO_LIMITS, seed } }, question);

export const FIRST_EXAMPLE: Example = {
  title: "Hedges",
  about: "The shortest way through",
  load: made({ kind: "braided", size: [12, 19], thin: true }, "5"),
};

export const FIRST_PUZZLE: Example = {
  title: "Numbrix",
  about: "Fill in 1 to 36, side by side",
  load: linked(numbrix, "ask=numbrix&play"),
};

export const FIRST_JUDGE: Example = {
  title: "Tempter of the Bone",
  about: "A judge’s input, case by case",
  load: linked(tempter, "ask=tempter"),
};

export const EXAMPLES: readonly Example[] = [
  FIRST_EXAMPLE,
  {
    title: "Garden",
    about: "Which lengths can a route have?",
    load: linked(garden, "ask=lengths&pick=66"),
  },
  { title: "Boulders", about: "The longest route, proved", load: linked(boulders, "ask=longest") },
  {
    title: "Empty room",
    about: "Count the routes of every length",
    load: linked(".......\n".repeat(7), "ask=count&from=0,0&to=6,6&pick=34"),
  },
  {
    title: "Hills",
    about: "The cheapest way, with diagonals",
    load: linked(HILLS, "ask=shortest&costs&diagonals=clear&from=2,1&to=11,20"),
  },
  {
    title: "Key and chest",
    about: "Pass two waypoints in order",
    load: linked(DUNGEON, "ask=shortest&via=8,2&via=0,13"),
  },
  {
    title: "Lawn",
    about: "Mow every cell and come home",
    load: linked(LAWN, "ask=shortest&loop&cover"),
  },
  {
    title: "Floor plan",
    about: "How far is every cell?",
    load: made({ kind: "rooms", size: [31, 51] }, "2", { ask: "distances" }),
  },
  {
    title: "Rubble",
    about: "A hard search to watch, and stop",
    load: made({ kind: "random", size: [80, 120], wallShare: 0.25 }, "1", { ask: "longest" }),
  },
  FIRST_PUZZLE,
  {
    title: "Zip",
    about: "One line through every cell",
    load: made({ kind: "zip", size: [6, 6], wallShare: 0.2 }, "4"),
  },
  FIRST_JUDGE,
];

/** The tools, and a line on the one in hand. */

import type { JSX } from "preact";
import { indexOf, isOpen } from "../model/board";
import { cellText } from "../model/text";
import type { Puzzle, Workspace } from "../model/workspace";
import * as screen from "../state/screen";
import { future, past, redo, undo, workspace } from "../state/store";
import { tool } from "../tools/current";
import { isOfUse, takesSeveral } from "../tools/maze";
import { typeNumber, typedInto } from "../tools/puzzle";
import { Icon, type IconName } from "./Icon";
import { Check, Field, IconButton } from "./controls";

/** The field that a tap on a puzzle's cell goes to, so that a phone shows its keys. */
export const NUMBER_FIELD = "cell-number";

interface Tool {
  readonly name: IconName;
  readonly label: string;
  readonly key: string;
  readonly hint: string;
  readonly pick: () => void;
}

type Row<T> = readonly [name: T, label: string, key: string, hint: string];

const PAN: Row<"pan"> = ["pan", "Pan", "h", "Drag to move the view; scroll or pinch to zoom."];
const LINE: Row<"line"> = ["line", "Line", "l", "Drag along the edges of cells for thin walls."];

const MAZE_TOOLS: Row<screen.MazeTool | "pan">[] = [
  ["wall", "Wall", "w", "Draw walls, or rub them out. Drag S and D to move them."],
  LINE,
  ["erase", "Erase", "e", "Rub out walls, costs and waypoints."],
  ["start", "Start", "s", "Pick the start."],
  ["goal", "Goal", "d", "Pick the goal."],
  ["via", "Waypoint", "v", "Pick cells to pass in this order."],
  ["visit", "Visit", "a", "Pick cells to pass in any order."],
  ["cost", "Cost", "c", "Paint what it costs to enter a cell."],
  PAN,
];

function puzzleTools({ kind }: Puzzle): Row<screen.PuzzleTool | "pan">[] {
  const isZip = kind === "zip";
  return [
    [
      "play",
      "Play",
      "p",
      isZip
        ? "Drag a line from 1, through every cell."
        : "Type in a cell, or drag on from a number.",
    ],
    [
      "clue",
      "Clue",
      "c",
      isZip ? "Pick cells to number them in turn." : "Pick a cell and type its clue.",
    ],
    ["wall", "Block", "w", "Take cells out of play, or put them back."],
    LINE,
    ["erase", "Erase", "e", "Rub out clues and walls."],
    PAN,
  ];
}

export function toolsOf({ mode, puzzle, question }: Workspace): Tool[] {
  const made = <T extends IconName>(rows: Row<T>[], held: { value: T }) =>
    rows.map(([name, label, key, hint]) => ({
      name,
      label,
      key,
      hint,
      pick: () => void (held.value = name),
    }));
  if (mode === "maze")
    return made(
      MAZE_TOOLS.filter(([name]) => isOfUse(name, question)),
      screen.mazeTool,
    );
  return mode === "puzzle" && puzzle ? made(puzzleTools(puzzle), screen.puzzleTool) : [];
}

export function Toolbar(): JSX.Element | null {
  const tools = toolsOf(workspace.value);
  if (tools.length === 0) return null;
  return (
    <div class="toolbar">
      <div class="tools" role="group" aria-label="Tools">
        {tools.map(({ name, label, key, pick }) => (
          <button
            key={name}
            type="button"
            class="tool"
            title={`${label} (${key.toUpperCase()})`}
            aria-pressed={tool.value === name}
            onClick={pick}
          >
            <Icon name={name} />
            <span>{label}</span>
          </button>
        ))}
      </div>
      <div class="in-hand">
        <ToolOption />
        <p class="hint">{tools.find(({ name }) => name === tool.value)?.hint}</p>
      </div>
      <div class="history">
        <IconButton icon="undo" label="Undo" disabled={past.value.length === 0} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={future.value.length === 0} onClick={redo} />
      </div>
    </div>
  );
}

function ToolOption(): JSX.Element | null {
  const { mode, question, puzzle, entries } = workspace.value;
  const { brushCost, addsEnd } = screen;
  if (mode === "maze" && tool.value === "cost") {
    return (
      <Field
        label="Cost to paint"
        kind="decimal"
        value={brushCost.value}
        onInput={(text) => (brushCost.value = text)}
      />
    );
  }
  if (mode === "maze" && takesSeveral(tool.value, question)) {
    return (
      <Check label="Add another" checked={addsEnd.value} onChange={(it) => (addsEnd.value = it)} />
    );
  }
  const [into, cell] = [mode === "puzzle" && puzzle && typedInto(puzzle), screen.cursor.value];
  if (!puzzle || !into || !cell || !isOpen(puzzle.board, cell)) return null;
  const index = indexOf(puzzle.board, cell);
  return (
    <Field
      id={NUMBER_FIELD}
      label={`Number in ${cellText(cell)}`}
      kind="whole"
      disabled={into === "entries" && puzzle.clues[index] !== 0}
      value={`${puzzle.clues[index] || (into === "entries" && entries[index]) || ""}`}
      onInput={(text) => {
        if (/^\d{0,7}$/.test(text)) typeNumber(Number(text), cell);
      }}
    />
  );
}

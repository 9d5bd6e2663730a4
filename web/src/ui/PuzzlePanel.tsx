/** A Numbrix or a Zip. */

import type { JSX } from "preact";
import type { Puzzle } from "../model/workspace";
import { print } from "../state/exports";
import { checkedEntries, dialog } from "../state/screen";
import { solution } from "../state/searches";
import { amend, change, workspace } from "../state/store";
import { changePuzzle, resizedPuzzle } from "../tools/puzzle";
import { Check, Choice } from "./controls";
import { LimitsSection, Notes, SizeSection } from "./sections";

/** The library's limit. */
export const MOST_PUZZLE_CELLS = 2 ** 20;

const RULES = {
  numbrix: "Fill the cells with 1 to N, so that each number lies beside the next.",
  zip: "Draw one line through every cell, from 1 through the numbers in order to the highest.",
};

export function PuzzlePanel({ puzzle }: { puzzle: Puzzle }): JSX.Element {
  const { entries, showSolution, puzzleNotes } = workspace.value;
  const hasEntries = entries.some(Boolean);
  const check = () => {
    amend({ showSolution: false });
    checkedEntries.value = entries;
  };
  return (
    <>
      <section class="stack">
        <h2>Puzzle</h2>
        <Choice
          label="Kind of puzzle"
          value={puzzle.kind}
          onChange={(kind) => changePuzzle({ ...puzzle, kind })}
          options={[
            ["numbrix", "Numbrix"],
            ["zip", "Zip"],
          ]}
        />
        <p class="hint">{RULES[puzzle.kind]}</p>
        <Notes notes={puzzleNotes} />
        <Check
          label="Show the solution"
          checked={showSolution}
          onChange={(it) => amend({ showSolution: it })}
        />
        <div class="row">
          <button type="button" class="primary" disabled={!hasEntries} onClick={check}>
            Check
          </button>
          <button
            type="button"
            disabled={!hasEntries}
            onClick={() => change({ entries: new Uint32Array(entries.length) })}
          >
            Start over
          </button>
        </div>
        <div class="row">
          <button type="button" onClick={() => (dialog.value = "new")}>
            Make a puzzle
          </button>
          <button type="button" disabled={!solution.run.value?.reply} onClick={() => void print()}>
            Print
          </button>
        </div>
      </section>
      <SizeSection
        board={puzzle.board}
        most={MOST_PUZZLE_CELLS}
        onResize={(rows, cols) => changePuzzle(resizedPuzzle(puzzle, rows, cols))}
      />
      <LimitsSection />
    </>
  );
}

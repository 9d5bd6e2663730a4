/** A file as the part of a workspace that it fills. */

import { Refused, run } from "../engine/pool";
import { inForce, takesRules } from "../model/question";
import {
  type FileKind,
  type Input,
  NO_QUESTION,
  PUZZLES,
  type Question,
  type Workspace,
  isAmong,
  withPuzzle,
} from "../model/workspace";

/** The ends that `question` needs are evidence for a reading, as they are for the command. */
export async function readMaze(input: Input, question: Question) {
  const { ask, anyStart, anyGoal, loop, closest } = inForce(question);
  const needsNoGoal = anyGoal || loop || (!takesRules(ask) && ask !== "show");
  const job = { ...input, anyStart, anyGoal: needsNoGoal, closest: closest || ask === "distances" };
  const read = (await run("read_maze", job)) ?? (await run("decode_maze", job));
  const { board, starts, goals, notes, doubt } = read;
  const maze = { board, starts, goals, via: [], visit: [] };
  return { mode: "maze", maze, question, source: { input, notes, doubt } } as const;
}

export async function readAs(
  kind: FileKind,
  input: Input,
  question: Question = NO_QUESTION,
): Promise<Partial<Workspace>> {
  const { bytes } = input;
  if (kind === "maze") return readMaze(input, question);
  if (isAmong(PUZZLES, kind)) {
    const { puzzle, notes } = await run("read_puzzle", { bytes, kind });
    return withPuzzle(puzzle, true, notes);
  }
  const judge = { problem: kind, bytes };
  const { cases, fault } = await run("survey_cases", judge);
  if (cases === 0) throw new Refused(fault ?? { cause: "there are no cases" });
  return { mode: "judge", judge, caseNumber: 1 };
}

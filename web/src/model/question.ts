/** Which of the controls' values a question takes. The others are kept for when it changes back. */

import { type Ask, type Maze, NO_QUESTION, type Question } from "./workspace";

/** So many routes of a list or a sample are found, unless the user says. */
export const DEFAULT_ROUTES = "20";

export const takesRules = (ask: Ask): boolean => ask !== "distances" && ask !== "show";
export const takesCosts = (ask: Ask): boolean => ["shortest", "distances", "check"].includes(ask);
export const givesMany = (ask: Ask): boolean => ask === "list" || ask === "sample";
export const mayTakeMoves = (ask: Ask): boolean =>
  ask === "count" || ask === "check" || givesMany(ask);

export const hasMovement = (question: Question): boolean =>
  question.diagonals !== "none" || question.turnCost.trim() !== "" || question.fewestTurns;

export const PLAIN_MOVEMENT = {
  ignoreCosts: true,
  diagonals: "none",
  diagonalCost: "",
  turnCost: "",
  fewestTurns: false,
  closest: false,
} as const satisfies Partial<Question>;

/** The question without what it does not take. Its length, if any, is in `moves`. */
export function inForce(question: Question): Question {
  const { ask } = question;
  if (ask === "show") return { ...NO_QUESTION, ask };
  const rules = takesRules(ask);
  return {
    ...question,
    moves: ask === "exact" ? question.moves : mayTakeMoves(ask) ? question.onlyMoves : "",
    onlyMoves: "",
    pick: "",
    routes: givesMany(ask) ? question.routes.trim() || DEFAULT_ROUTES : "",
    route: ask === "check" ? question.route : "",
    anyStart: rules && question.anyStart,
    anyGoal: rules && question.anyGoal,
    loop: rules && question.loop,
    cover: rules && question.cover,
    closest: ask === "shortest" && question.closest,
    diagonalCost: question.diagonals === "none" ? "" : question.diagonalCost,
  };
}

/** The maze with only the marks and costs that `question` has a use for. */
export function asAsked(maze: Maze, question: Question): Maze {
  const { ask, anyStart, anyGoal, loop } = inForce(question);
  const isDistances = ask === "distances";
  return {
    board: question.ignoreCosts ? { ...maze.board, costs: null } : maze.board,
    starts: isDistances ? maze.starts : anyStart ? [] : maze.starts.slice(0, 1),
    goals: isDistances || anyGoal || loop ? [] : maze.goals,
    via: isDistances ? [] : maze.via,
    visit: isDistances ? [] : maze.visit,
  };
}

/** The end that the question needs and the maze lacks. */
export function missingEnd(maze: Maze, question: Question): "start" | "goal" | null {
  const { ask, anyStart, anyGoal, loop } = inForce(question);
  if (ask === "show") return null;
  if (maze.starts.length === 0 && !anyStart) return "start";
  return maze.goals.length === 0 && takesRules(ask) && !anyGoal && !loop ? "goal" : null;
}

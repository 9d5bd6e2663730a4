/** The question about a maze, with its rules and options. */

import type { JSX } from "preact";
import { factsOf } from "../engine/protocol";
import { contains } from "../model/board";
import {
  DEFAULT_ROUTES,
  givesMany,
  hasMovement,
  mayTakeMoves,
  takesCosts,
  takesRules,
} from "../model/question";
import { cellText, parseCell } from "../model/text";
import { ASKS, type Ask, type Question } from "../model/workspace";
import { routeNumber } from "../state/screen";
import * as searches from "../state/searches";
import { amend, ask, change, workspace } from "../state/store";
import { placeEnd, resizedMaze } from "../tools/maze";
import { SourceCard } from "./Reading";
import {
  Check,
  Choice,
  Field,
  type FieldProps,
  IconButton,
  LateField,
  Section,
  Select,
  Stepper,
} from "./controls";
import { LimitsSection, Notes, SizeSection } from "./sections";

const QUESTIONS: Record<Ask, readonly [label: string, about: string]> = {
  shortest: ["Shortest", "The fewest moves, or the least cost."],
  longest: ["Longest", "The most moves, never visiting a cell twice."],
  exact: ["Exact", "A route of just so many moves."],
  lengths: ["Lengths", "Every number of moves that some route has."],
  count: ["Count", "How many routes there are."],
  distances: ["Distances", "How far each cell is from the start."],
  list: ["List", "The routes, one by one."],
  sample: ["Sample", "Routes at random, each as likely as any other."],
  check: ["Check", "Whether your own route is valid."],
  show: ["Hide the answer", "The maze alone, to share or print unsolved."],
};

type KeysOf<T> = { [K in keyof Question]: T extends Question[K] ? K : never }[keyof Question];

function Flag({
  name,
  label,
  also,
}: {
  name: KeysOf<boolean>;
  label: string;
  also?: Partial<Question>;
}) {
  return (
    <Check
      label={label}
      checked={workspace.value.question[name]}
      onChange={(it) => ask({ [name]: it, ...(it && also) })}
    />
  );
}

function Text({ name, ...field }: { name: KeysOf<string> } & Omit<FieldProps, "value">) {
  return (
    <Field
      {...field}
      value={workspace.value.question[name]}
      onInput={(text) => ask({ [name]: text })}
    />
  );
}

/** `exact` begins with the length of the route on the screen, which is sure to have an answer. */
function choose(asked: Ask): void {
  const shown = factsOf(searches.drawn.value?.answer ?? null).moves;
  const { moves } = workspace.value.question;
  ask({ ask: asked, pick: "", moves: asked === "exact" ? `${moves || (shown ?? "")}` : moves });
}

export function MazePanel(): JSX.Element {
  const { maze, question } = workspace.value;
  return (
    <>
      <SourceCard />
      <section class="stack questions">
        <h2>Question</h2>
        <Choice
          label="Question"
          value={question.ask}
          options={ASKS.map((it) => [it, QUESTIONS[it][0]] as const)}
          onChange={choose}
        />
        <p class="hint">{QUESTIONS[question.ask][1]}</p>
        <Parameters />
      </section>
      {question.ask !== "show" && <Rules />}
      <Movement />
      <SizeSection
        board={maze.board}
        onResize={(rows, cols) => change({ maze: resizedMaze(maze, rows, cols) })}
      />
      <LimitsSection />
    </>
  );
}

function Parameters(): JSX.Element {
  const { question, limits } = workspace.value;
  const [asked, run] = [question.ask, searches.question.run.value];
  const isCharted = asked === "lengths" || (asked === "count" && !question.onlyMoves.trim());
  const reseed = () => amend({ limits: { ...limits, seed: `${Math.floor(Math.random() * 1e6)}` } });
  const count = givesMany(asked) ? (run?.routes.length ?? 0) : 0;
  const ending = {
    found: asked === "list" && "There may be more.",
    impossible: "These are all the routes.",
  };
  return (
    <>
      {asked === "exact" && <Text name="moves" label="Moves" kind="whole" />}
      {asked === "check" && <Text name="route" label="Route" placeholder="RRDDL…" />}
      {mayTakeMoves(asked) && (
        <Text name="onlyMoves" label="Moves" kind="whole" placeholder="any" />
      )}
      {isCharted && <Text name="pick" label="Show a route of" kind="whole" placeholder="moves" />}
      {givesMany(asked) && (
        <Text name="routes" label="Routes" kind="whole" placeholder={DEFAULT_ROUTES} />
      )}
      {count > 0 && (
        <>
          <Stepper
            noun="Route"
            number={routeNumber.value + 1}
            count={count}
            onChange={(number) => (routeNumber.value = number - 1)}
          />
          {run?.phase !== "running" && (
            <p class="hint">
              {run?.reply?.status === "found" || run?.reply?.status === "impossible"
                ? ending[run.reply.status]
                : "The search for more is undecided."}
            </p>
          )}
        </>
      )}
      {(asked === "exact" || asked === "sample") && (
        <button type="button" onClick={reseed}>
          {asked === "exact" ? "Try another route" : "Draw again"}
        </button>
      )}
      <Notes notes={run?.reply?.notes ?? []} />
    </>
  );
}

function EndField({ kind, label }: { kind: "starts" | "goals"; label: string }): JSX.Element {
  const { maze } = workspace.value;
  const [only, other] = maze[kind];
  const onEnter = (text: string) => {
    const cell = parseCell(text);
    if (!cell || !contains(maze.board, cell)) {
      return `A cell is row,column: from 0,0 to ${maze.board.rows - 1},${maze.board.cols - 1}.`;
    }
    placeEnd(kind, cell, false, {});
    return null;
  };
  const placeholder = other ? `${maze[kind].length} cells` : "row,column";
  return (
    <LateField
      label={label}
      value={only && !other ? cellText(only) : ""}
      placeholder={placeholder}
      onEnter={onEnter}
    />
  );
}

function Rules(): JSX.Element {
  const { maze, question } = workspace.value;
  const { via, visit } = maze;
  const { anyStart, anyGoal, loop, cover, closest } = question;
  const isInForce =
    anyStart || anyGoal || loop || cover || closest || via.length + visit.length > 0;
  const hasRules = takesRules(question.ask);
  return (
    <Section
      title="Ends and rules"
      isInForce={isInForce || maze.starts.length === 0 || maze.goals.length !== 1}
    >
      {!(hasRules && anyStart) && <EndField kind="starts" label="Start cell" />}
      {hasRules && (
        <>
          {!anyGoal && !loop && <EndField kind="goals" label="Goal cell" />}
          <Flag name="anyStart" label="Start anywhere" also={{ loop: false }} />
          <Flag name="anyGoal" label="End anywhere" also={{ loop: false }} />
          <Flag
            name="loop"
            label="Loop back to the start"
            also={{ anyStart: false, anyGoal: false }}
          />
          <Flag name="cover" label="Cover every cell" />
          {question.ask === "shortest" && <Flag name="closest" label="Go as close as possible" />}
          {via.map(({ cell, moves }, at) => (
            <div key={at} class="stop">
              <Field
                label={`Waypoint ${at + 1} (${cellText(cell)}) at move`}
                kind="whole"
                placeholder="any"
                value={moves}
                onInput={(text) =>
                  change({ maze: { ...maze, via: via.with(at, { cell, moves: text }) } }, cell)
                }
              />
              <IconButton
                icon="close"
                label={`Remove waypoint ${at + 1}`}
                onClick={() => change({ maze: { ...maze, via: via.toSpliced(at, 1) } })}
              />
            </div>
          ))}
          {visit.map((cell, at) => (
            <div key={at} class="stop">
              <span>Visit {cellText(cell)}</span>
              <IconButton
                icon="close"
                label={`Remove the visit to ${cellText(cell)}`}
                onClick={() => change({ maze: { ...maze, visit: visit.toSpliced(at, 1) } })}
              />
            </div>
          ))}
        </>
      )}
    </Section>
  );
}

function Movement(): JSX.Element | null {
  const { maze, question } = workspace.value;
  const isInForce = hasMovement(question) || maze.board.costs !== null;
  if (!isInForce && !takesCosts(question.ask)) return null;
  return (
    <Section title="Costs, diagonals and turns" isInForce={isInForce}>
      {maze.board.costs && (
        <Check
          label="Use the costs"
          checked={!question.ignoreCosts}
          onChange={(it) => ask({ ignoreCosts: !it })}
        />
      )}
      <Select
        label="Diagonals"
        value={question.diagonals}
        onChange={(diagonals) => ask({ diagonals })}
        options={[
          ["none", "None"],
          ["clear", "If both sides are open"],
          ["corner", "If one side is open"],
          ["always", "Always"],
        ]}
      />
      {question.diagonals !== "none" && (
        <Text name="diagonalCost" label="Diagonal cost" kind="decimal" placeholder="√2" />
      )}
      <Text name="turnCost" label="Turn cost" kind="decimal" placeholder="0" />
      <Flag name="fewestTurns" label="Fewest turns" />
    </Section>
  );
}

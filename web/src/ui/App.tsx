/** The one screen. */

import type { JSX } from "preact";
import type { Mode } from "../model/workspace";
import { FIRST_EXAMPLE, FIRST_JUDGE, FIRST_PUZZLE } from "../state/examples";
import { open } from "../state/open";
import { cursor, dialog, fittings, isDark, toggleTheme, trouble } from "../state/screen";
import { amend, isReady, workspace } from "../state/store";
import { Chart } from "./Chart";
import { JudgePanel } from "./JudgePanel";
import { MazePanel } from "./MazePanel";
import { PuzzlePanel } from "./PuzzlePanel";
import { TroublePanel } from "./Reading";
import { Stage } from "./Stage";
import { StatusBar } from "./StatusBar";
import { Toolbar } from "./Toolbar";
import { Choice, IconButton } from "./controls";
import { Dialog } from "./dialogs/Dialog";
import { Downloads } from "./dialogs/Downloads";
import { Gallery } from "./dialogs/Gallery";
import { Help } from "./dialogs/Help";
import { New } from "./dialogs/New";
import { Open } from "./dialogs/Open";
import { Share } from "./dialogs/Share";

/** A tab that has nothing yet opens on an example. */
function switchTo(mode: Mode): void {
  const example = { maze: FIRST_EXAMPLE, puzzle: FIRST_PUZZLE, judge: FIRST_JUDGE }[mode];
  if (!isReady.value || !workspace.value[mode]) void open(example.title, example.load);
  else {
    trouble.value = cursor.value = null;
    amend({ mode });
  }
}

function Header(): JSX.Element {
  const show = (name: typeof dialog.value) => () => (dialog.value = name);
  const isEmpty = !isReady.value || trouble.value !== null;
  return (
    <header class="top">
      <h1>
        <img src="./icon.svg" alt="" width={28} height={28} />
        <span>Mazeway</span>
      </h1>
      <Choice
        label="What to work on"
        value={workspace.value.mode}
        onChange={switchTo}
        options={[
          ["maze", "Maze"],
          ["puzzle", "Puzzle"],
          ["judge", "Judge"],
        ]}
      />
      <nav aria-label="Files">
        <IconButton worded icon="examples" label="Examples" onClick={show("examples")} />
        <IconButton worded icon="plus" label="New" onClick={show("new")} />
        <IconButton worded icon="open" label="Open" onClick={show("open")} />
        <IconButton
          worded
          icon="download"
          label="Download"
          disabled={isEmpty}
          onClick={show("download")}
        />
        <IconButton worded icon="share" label="Share" disabled={isEmpty} onClick={show("share")} />
      </nav>
      <div class="aids">
        <IconButton
          icon="theme"
          label={isDark.value ? "Light theme" : "Dark theme"}
          onClick={toggleTheme}
        />
        <IconButton icon="help" label="Help" onClick={show("help")} />
      </div>
    </header>
  );
}

function Panel(): JSX.Element | null {
  const { mode, puzzle, judge } = workspace.value;
  if (trouble.value) return <TroublePanel {...trouble.value} />;
  if (!isReady.value) return null;
  if (mode === "puzzle" && puzzle) return <PuzzlePanel puzzle={puzzle} />;
  return mode === "judge" && judge ? <JudgePanel judge={judge} /> : <MazePanel />;
}

function NewDialog(): JSX.Element {
  const noun = { maze: "maze", puzzle: "puzzle", judge: "test file" }[workspace.value.mode];
  return (
    <Dialog name="new" title={`New ${noun}`}>
      <New />
    </Dialog>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main data-troubled={trouble.value !== null}>
        <Toolbar />
        <Stage />
        <Chart />
        <StatusBar />
      </main>
      <aside aria-label="Question and options">
        <Panel key={fittings.value} />
      </aside>
      <NewDialog />
      <Dialog name="open" title="Open" isKept>
        <Open />
      </Dialog>
      <Dialog name="examples" title="Examples">
        <Gallery />
      </Dialog>
      <Dialog name="download" title="Download or print">
        <Downloads />
      </Dialog>
      <Dialog name="share" title="Share">
        <Share />
      </Dialog>
      <Dialog name="help" title="How it works">
        <Help />
      </Dialog>
    </>
  );
}

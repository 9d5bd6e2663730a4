/** How a file was read, or why it was not, with the controls that read it in another way. */

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { withEntry } from "../link/reading";
import { type Bytes, type Cell } from "../model/board";
import { cellText, parseCell, parseSize, parseTerrain } from "../model/text";
import type { FileKind, Input, Question, Reading, Refusal } from "../model/workspace";
import { FIRST_EXAMPLE } from "../state/examples";
import { open, openInput } from "../state/open";
import { type Trouble, dialog, trouble } from "../state/screen";
import { amend, isReady, workspace } from "../state/store";
import { Check, Fault, Field, IconButton, Section } from "./controls";
import { Notes, RefusalView } from "./sections";

export const KIND_NAMES: Record<FileKind, string> = {
  maze: "a maze",
  numbrix: "a Numbrix",
  zip: "a Zip",
  tempter: "Tempter of the Bone input",
  labyrinth: "Labyrinth input",
};

export function SourceCard(): JSX.Element | null {
  const { source, question } = workspace.value;
  if (!source) return null;
  const { input, notes, doubt } = source;
  if (input?.name === "the link" && notes.length === 0 && !doubt) return null;
  return (
    <section class="stack card">
      <header>
        <h2>Read from {input?.name ?? "the link"}</h2>
        <IconButton
          icon="close"
          label="Dismiss the notes"
          onClick={() => amend({ source: null })}
        />
      </header>
      {input && <Original bytes={input.named ?? input.bytes} />}
      <Notes notes={notes} />
      {doubt && <RefusalView refusal={doubt} />}
      {doubt && input && <Suggestion refusal={doubt} input={input} question={question} />}
      {input && (
        <Section title="Read it differently">
          <ReadingForm input={input} question={question} />
        </Section>
      )}
    </section>
  );
}

export function TroublePanel({ refusal, file }: Trouble): JSX.Element {
  const leave = () => {
    if (isReady.value) trouble.value = null;
    else void open("the example", FIRST_EXAMPLE.load);
  };
  const hasBytes = file !== null && file.input.bytes.length > 0;
  return (
    <section class="stack card">
      <h2>{file ? `Cannot read ${file.input.name}` : "This link is damaged"}</h2>
      {file && <Original bytes={file.input.bytes} />}
      <RefusalView refusal={refusal} />
      {file && <Suggestion refusal={refusal} input={file.input} question={file.question} />}
      {file?.others.map((kind) => (
        <button key={kind} type="button" onClick={() => void openInput(file.input, kind)}>
          Read it as {KIND_NAMES[kind]}
        </button>
      ))}
      {file && refusal.needs && <NamedFile name={refusal.needs} input={file.input} />}
      {hasBytes && file.kind === "maze" && !refusal.needs && (
        <ReadingForm input={file.input} question={file.question} />
      )}
      <div class="row">
        <button type="button" onClick={() => (dialog.value = "open")}>
          Open another
        </button>
        <button type="button" onClick={leave}>
          {isReady.value ? "Go back" : "Show an example"}
        </button>
      </div>
    </section>
  );
}

interface Rereading {
  input: Input;
  question: Question | undefined;
}

function Suggestion({
  refusal,
  input,
  question,
}: Rereading & { refusal: Refusal }): JSX.Element | null {
  const { suggestion = [], remedy } = refusal;
  if (suggestion.length === 0) return null;
  const reading = suggestion.reduce(withEntry, input.reading);
  return (
    <button
      type="button"
      class="primary"
      onClick={() => void openInput({ ...input, reading }, "maze", question)}
    >
      Read it with {remedy}
    </button>
  );
}

function NamedFile({ name, input }: { name: string; input: Input }): JSX.Element {
  const onFile = async (file: File | undefined) => {
    if (file)
      await openInput({ ...input, named: new Uint8Array(await file.arrayBuffer()) }, "maze");
  };
  return (
    <label class="stack">
      Pick {name}
      <input type="file" onChange={(event) => void onFile(event.currentTarget.files?.[0])} />
    </label>
  );
}

/** A picture as the browser sees it, to hold the maze against. Other files show nothing. */
function Original({ bytes }: { bytes: Bytes }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, setShown] = useState<Bytes | null>(null);
  useEffect(() => {
    const show = (picture: ImageBitmap) => {
      const scale = 600 / Math.max(picture.width, picture.height);
      const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
      const context =
        canvas.current && Object.assign(canvas.current, { width, height }).getContext("2d");
      if (context)
        Object.assign(context, { imageSmoothingEnabled: scale < 1 }).drawImage(
          picture,
          0,
          0,
          width,
          height,
        );
      picture.close();
      setShown(bytes);
    };
    createImageBitmap(new Blob([bytes])).then(show, () => setShown(null));
  }, [bytes]);
  return (
    <canvas
      ref={canvas}
      class="original"
      role="img"
      aria-label="The picture that was opened"
      hidden={shown !== bytes}
    />
  );
}

function drafted(reading: Reading) {
  const cell = (it: Cell | null) => (it ? cellText(it) : "");
  return {
    ...reading,
    walls: reading.walls.map(spelled).join(" "),
    start: spelled(reading.start),
    goal: spelled(reading.goal),
    terrain: reading.terrain.map(([symbol, cost]) => `${spelled(symbol)}=${cost}`).join(" "),
    size: reading.size?.join("x") ?? "",
    from: cell(reading.from),
    to: cell(reading.to),
  };
}

/** Spaces part the symbols, so a space that is one goes by its name. */
const spelled = (symbol: string) => (symbol === " " ? "space" : symbol);
const unspelled = (word: string) => (word === "space" ? " " : word);
const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);

/** A file's name only spares the user the controls that are for the other kind. */
const PICTURE_NAME = /\.(png|jpe?g|gif|webp|bmp|svg|p[bgpn]m)$/i;
const TEXT_NAME = /\.(txt|csv|tsv|json|map|npy)$/i;

function ReadingForm({ input, question }: Rereading): JSX.Element {
  const [draft, setDraft] = useState(() => drafted(input.reading));
  const [fault, setFault] = useState("");
  useEffect(() => setDraft(drafted(input.reading)), [input]);
  const field = (
    key: "walls" | "start" | "goal" | "terrain" | "size" | "from" | "to",
    label: string,
    placeholder: string,
  ) => (
    <Field
      label={label}
      placeholder={placeholder}
      value={draft[key]}
      onInput={(text) => setDraft((old) => ({ ...old, [key]: text }))}
    />
  );
  const check = (key: "costs" | "lightWalls", label: string) => (
    <Check
      label={label}
      checked={draft[key]}
      onChange={(it) => setDraft((old) => ({ ...old, [key]: it }))}
    />
  );
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const reading: Reading = {
      ...draft,
      walls: wordsOf(draft.walls).map(unspelled),
      start: unspelled(draft.start.trim()),
      goal: unspelled(draft.goal.trim()),
      terrain: wordsOf(draft.terrain)
        .map(parseTerrain)
        .map(([symbol, cost]) => [unspelled(symbol), cost]),
      size: parseSize(draft.size),
      from: parseCell(draft.from),
      to: parseCell(draft.to),
    };
    const isLost = (["size", "from", "to"] as const).some(
      (key) => draft[key].trim() && !reading[key],
    );
    setFault(isLost ? "A cell is written as 3,12 and a size as 21x41." : "");
    if (!isLost) void openInput({ ...input, reading }, "maze", question);
  };
  return (
    <form class="stack" onSubmit={onSubmit}>
      {!PICTURE_NAME.test(input.name) && (
        <>
          {field("walls", "Wall symbols", "# X")}
          {field("start", "Start symbol", "S")}
          {field("goal", "Goal symbol", "D")}
          {field("terrain", "Costs of symbols", "~=5 ^=9")}
          {check("costs", "Numbers are costs")}
        </>
      )}
      {!TEXT_NAME.test(input.name) && (
        <>
          {field("size", "Cells in the picture", "21x41")}
          {check("lightWalls", "Walls are light")}
        </>
      )}
      {field("from", "Start cell", "row,column")}
      {field("to", "Goal cell", "row,column")}
      {fault && <Fault text={fault} />}
      <button type="submit">Read again</button>
    </form>
  );
}

/** Picking a file, or pasting a text. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type FileKind, isAmong } from "../../model/workspace";
import { KINDS, openFiles, openText } from "../../state/open";
import { KIND_NAMES } from "../Reading";
import { Select } from "../controls";

export function Open(): JSX.Element {
  const [text, setText] = useState("");
  const [chosen, setChosen] = useState<FileKind | "any">("any");
  const kind = isAmong(KINDS, chosen) ? chosen : undefined;
  const onFiles = (input: HTMLInputElement) => {
    void openFiles([...(input.files ?? [])], kind);
    // The same file can then be picked again, once it is mended.
    input.value = "";
  };
  return (
    <>
      <label class="drop">
        <strong>Pick a file</strong>
        <span class="hint">or drop it anywhere: text, CSV, JSON, NumPy, a map or a picture</span>
        <input type="file" multiple onChange={(event) => onFiles(event.currentTarget)} />
      </label>
      <label for="paste-box" class="heading">
        Or paste a maze, a puzzle or a judge’s input
      </label>
      <textarea
        id="paste-box"
        rows={9}
        wrap="off"
        spellcheck={false}
        placeholder={"S..#\n.#..\n...D"}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Select
        label="Read it as"
        value={chosen}
        onChange={setChosen}
        options={[
          ["any", "what fits this tab"],
          ...KINDS.map((it) => [it, KIND_NAMES[it]] as const),
        ]}
      />
      <button
        type="button"
        class="primary"
        disabled={!text.trim()}
        onClick={() => void openText(text, kind)}
      >
        Read the text
      </button>
      <p class="hint">Nothing is uploaded: all of this runs in your browser.</p>
    </>
  );
}

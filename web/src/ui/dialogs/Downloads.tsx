/** Saving and printing. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { refusalOf } from "../../engine/pool";
import { sentence } from "../../model/text";
import { downloads, print, save } from "../../state/exports";
import { workspace } from "../../state/store";
import { Check, Fault } from "../controls";

export function Downloads(): JSX.Element {
  const { mode, showSolution } = workspace.value;
  const [hasAnswer, setHasAnswer] = useState(mode !== "puzzle" || showSolution);
  const [fault, setFault] = useState("");
  const attempt = (work: Promise<void>) => {
    setFault("");
    work.catch((error: unknown) => setFault(sentence(refusalOf(error).cause)));
  };
  return (
    <>
      <Check label="Draw the answer in the picture" checked={hasAnswer} onChange={setHasAnswer} />
      {downloads(hasAnswer).map((download) => (
        <button
          key={download.name}
          type="button"
          class="file"
          onClick={() => attempt(save(download))}
        >
          {download.label} <span class="hint">{download.name}</span>
        </button>
      ))}
      <button type="button" class="file" onClick={() => attempt(print())}>
        Print <span class="hint">the solution on its own page</span>
      </button>
      {fault && <Fault text={fault} />}
    </>
  );
}

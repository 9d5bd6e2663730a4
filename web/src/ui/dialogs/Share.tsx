/** The link to what is on the screen. */

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { writeLink } from "../../link/write";
import { LONGEST_LINK } from "../../state/address";
import { workspace } from "../../state/store";
import { Check, Fault } from "../controls";

/** Chat and mail programs often cut a longer one. */
const LONGEST_SAFE = 8000;

export function Share(): JSX.Element {
  const current = workspace.value;
  const box = useRef<HTMLTextAreaElement>(null);
  const [isUnsolved, setUnsolved] = useState(false);
  const [hash, setHash] = useState<string | null>("");
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const question = { ...current.question, ask: "show", pick: "" } as const;
    const unsolved = { ...current, question, showSolution: false, entries: new Uint32Array() };
    setCopied(false);
    writeLink(isUnsolved ? unsolved : current).then(setHash, () => setHash(null));
  }, [current, isUnsolved]);
  if (hash === null || hash.length > LONGEST_LINK) {
    return <Fault text="This is too large for a link. Download it as text, and send that file." />;
  }
  const link = hash && location.href.replace(/#.*/, "") + hash;
  const copy = async () => {
    // Where the page may not use the clipboard, the link is left selected for the user to copy.
    box.current?.select();
    await navigator.clipboard.writeText(link);
    setCopied(true);
  };
  return (
    <>
      <label for="link" class="hint">
        The link holds the board and the question themselves. Nothing is stored anywhere else.
      </label>
      <textarea id="link" ref={box} aria-label="Link" rows={4} readOnly value={link} />
      {current.mode !== "judge" && (
        <Check label="Leave it unsolved" checked={isUnsolved} onChange={setUnsolved} />
      )}
      {link.length > LONGEST_SAFE && (
        <p class="hint">
          It has {link.length.toLocaleString("en")} characters, which some programs cut short.
        </p>
      )}
      <button
        type="button"
        class="primary"
        disabled={!link}
        onClick={() => void copy().catch(() => null)}
      >
        {isCopied ? "Copied" : "Copy the link"}
      </button>
    </>
  );
}

/** What the page does, and its keys. */

import type { JSX } from "preact";

const KEYS = [
  ["Arrows", "move the cursor on the board; with Ctrl, ten cells"],
  ["Space", "uses the tool there"],
  ["Shift + arrow", "draws on, or sets the line on that side"],
  ["Digits, Delete", "fill and clear a puzzle’s cell"],
  ["W L E S D V A C H P", "pick a tool, while the board has the focus"],
  ["+ − Home", "zoom in, out, and to fit"],
  ["Ctrl + Z, Ctrl + Y", "undo and redo"],
  ["Ctrl + V", "opens a copied maze or picture"],
  ["Escape", "stops a search"],
  ["Right button, two fingers", "pan with any tool"],
] as const;

export function Help(): JSX.Element {
  return (
    <>
      <p>
        A route goes up, down, left or right from S to D, and never visits a cell twice. Cells are
        named by row and column, from 0,0 at the top left.
      </p>
      <p>
        Every “yes” comes with a route, and every “no” is proved. If time or memory runs out first,
        the answer is “undecided”, with the best that was found.
      </p>
      <dl class="keys">
        {KEYS.flatMap(([keys, effect]) => [
          <dt key={keys}>{keys}</dt>,
          <dd key={effect}>{effect}</dd>,
        ])}
      </dl>
    </>
  );
}

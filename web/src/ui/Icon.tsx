/** Line drawings on a square of 24. */

import type { JSX } from "preact";

const PATHS = {
  wall: "M4 5h16v14H4zM4 12h16M10 5v7M15 12v7",
  line: "M4 19V5h8v8h8M12 19h8",
  erase: "M9 19l-5-5 10-10 7 7-8 8zM9 9l7 7M13 19h8",
  start: "M12 4a8 8 0 100 16 8 8 0 000-16zM12 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
  goal: "M12 3l9 9-9 9-9-9z",
  via: "M12 4a8 8 0 100 16 8 8 0 000-16zM10.5 10l2-1.5v7",
  visit: "M7 7h10v10H7z",
  cost: "M3 19L9.5 7l4 7 2.5-4 5 9z",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  play: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  clue: "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  open: "M3 19V5h6l2 3h10v11z",
  examples: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  share: "M10 14l4-4M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2",
  help: "M8.5 9a3.5 3.5 0 115 3.2c-1 .5-1.5 1.2-1.5 2.3M12 18.5v.1",
  theme: "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10z",
  close: "M6 6l12 12M18 6L6 18",
  previous: "M14 6l-6 6 6 6",
  next: "M10 6l6 6-6 6",
  yes: "M5 13l4 4L19 7",
  fault: "M12 5v9M12 19v.1",
  busy: "M12 4a8 8 0 108 8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** The canvas's colours. Marks also differ in shape and shades in lightness, so hue is never needed. */

export const SHADES = 48;

function ramp(stops: readonly string[]): string[] {
  return Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / (SHADES - 1)) * (stops.length - 1);
    const before = Math.min(Math.floor(along), stops.length - 2);
    const [from, to] = [channels(stops[before] ?? ""), channels(stops[before + 1] ?? "")];
    const mixed = from.map((low, at) => Math.round(low + ((to[at] ?? 0) - low) * (along - before)));
    return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  });
}

export const channels = (colour: string): number[] =>
  [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

export const LIGHT = {
  floor: "#ffffff",
  wall: "#2f3a4c",
  rule: "#2f3a4c14",
  puzzleRule: "#2f3a4c55",
  route: "#1673e6",
  paleRoute: "#c4defc",
  start: "#0b8457",
  goal: "#d1293d",
  stop: "#6236c9",
  onMark: "#ffffff",
  text: "#161c28",
  entry: "#1257b8",
  highlight: "#ffeea6",
  shades: ramp(["#fffaea", "#fde29a", "#f5b25e", "#e2814e", "#b85a5c"]),
};

export type Palette = typeof LIGHT;

export const DARK: Palette = {
  floor: "#171d2a",
  wall: "#75829c",
  rule: "#ffffff0f",
  puzzleRule: "#ffffff38",
  route: "#5db4ff",
  paleRoute: "#24476f",
  start: "#4ad9a0",
  goal: "#ff8591",
  stop: "#c0a5ff",
  onMark: "#10141d",
  text: "#eef1f7",
  entry: "#8ccaff",
  highlight: "#54481c",
  shades: ramp(["#1d1f2c", "#3d2838", "#66323a", "#8c4630", "#a86416"]),
};

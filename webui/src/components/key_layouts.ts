// Each key is its label, the browser's name for it, Linux's code and, if it is not 1, its width.
type Key = [label: string, name: string, code: number, width?: number];

function run(labels: string, prefix: string, firstCode: number): Key[] {
  return labels.split(" ").map((label, i) => [label, prefix + label, firstCode + i]);
}

const gap = (width: number): Key => ["", "", 0, width];

// biome-ignore format: a line for each part of a row
const rows: Key[][] = [
  [["Esc", "Escape", 1], gap(2), ...run("F1 F2 F3 F4 F5 F6 F7 F8 F9 F10", "", 59), ...run("F11 F12", "", 87),
    gap(0.3), ["Prt", "PrintScreen", 99], ["Scr", "ScrollLock", 70], ["Brk", "Pause", 119]],
  [["`", "Backquote", 41], ...run("1 2 3 4 5 6 7 8 9 0", "Digit", 2), ["-", "Minus", 12], ["=", "Equal", 13], ["Back", "Backspace", 14, 2],
    gap(0.3), ["Ins", "Insert", 110], ["Home", "Home", 102], ["PgUp", "PageUp", 104],
    gap(0.3), ["Num", "NumLock", 69], ["/", "NumpadDivide", 98], ["*", "NumpadMultiply", 55], ["-", "NumpadSubtract", 74]],
  [["Tab", "Tab", 15, 1.5], ...run("Q W E R T Y U I O P", "Key", 16), ["[", "BracketLeft", 26], ["]", "BracketRight", 27], ["\\", "Backslash", 43, 1.5],
    gap(0.3), ["Del", "Delete", 111], ["End", "End", 107], ["PgDn", "PageDown", 109],
    gap(0.3), ...run("7 8 9", "Numpad", 71), ["+", "NumpadAdd", 78]],
  [["Caps", "CapsLock", 58, 1.75], ...run("A S D F G H J K L", "Key", 30), [";", "Semicolon", 39], ["'", "Quote", 40], ["Enter", "Enter", 28, 2.25],
    gap(3.6), ...run("4 5 6", "Numpad", 75)],
  [["Shift", "ShiftLeft", 42, 1.25], ["<", "IntlBackslash", 86], ...run("Z X C V B N M", "Key", 44), [",", "Comma", 51], [".", "Period", 52], ["/", "Slash", 53], ["Shift", "ShiftRight", 54, 2.75],
    gap(1.3), ["↑", "ArrowUp", 103],
    gap(1.3), ...run("1 2 3", "Numpad", 79), ["Ent", "NumpadEnter", 96]],
  [["Ctrl", "ControlLeft", 29, 1.25], ["Meta", "MetaLeft", 125, 1.25], ["Alt", "AltLeft", 56, 1.25], ["Space", "Space", 57, 6.25], ["Alt", "AltRight", 100, 1.25], ["Meta", "MetaRight", 126, 1.25], ["Menu", "ContextMenu", 127, 1.25], ["Ctrl", "ControlRight", 97, 1.25],
    gap(0.3), ["←", "ArrowLeft", 105], ["↓", "ArrowDown", 108], ["→", "ArrowRight", 106],
    gap(0.3), ["0", "Numpad0", 82, 2], [".", "NumpadDecimal", 83]],
];

/** Linux's code for a `KeyboardEvent.code`. */
export function keyCodeOf(name: string): number | undefined {
  return name ? rows.flat().find((key) => key[1] === name)?.[2] : undefined;
}

export const sizes = [
  ["full", "Full size"],
  ["tenkeyless", "No number pad"],
  ["compact", "Compact"],
] as const;
export const shapes = [
  ["ansi", "ANSI: flat Enter"],
  ["iso", "ISO: tall Enter"],
] as const;

export interface Layout {
  size: (typeof sizes)[number][0];
  shape: (typeof shapes)[number][0];
}

/** Places and sizes are in widths of a letter key. */
export interface PlacedKey {
  label: string;
  name: string;
  code: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

const allKeys: PlacedKey[] = rows.flatMap((keys, y) => {
  let right = 0;
  return keys.flatMap(([label, name, code, width = 1]) => {
    right += width;
    return code > 0 ? { label, name, code, x: right - width, y, width, height: 1 } : [];
  });
});

export const everyKey = allKeys.map(({ code }) => code);

// How each layout differs from the rows above. Null leaves a key out.
const changes: Record<string, Record<string, Partial<PlacedKey> | null>> = {
  ansi: { IntlBackslash: null, ShiftLeft: { width: 2.25 } },
  iso: {
    Enter: { x: 13.75, y: 2, width: 1.25, height: 2 },
    Backslash: { x: 12.75, y: 3, width: 1, label: "#" },
  },
  compact: { Backquote: null, Escape: { y: 1 } },
};
const widths = { full: 23, tenkeyless: 18.5, compact: 15.1 };

let printed: Record<string, string> = {};

/** What is printed on the keys of this computer's keyboard, by their codes. */
export function setKeyLabels(labels: Record<string, string> = {}): void {
  printed = labels;
}

/** With no layout, it is every key that Detent knows the place of. */
export function keysOf(layout?: Layout): PlacedKey[] {
  return placedKeys(layout).map((key) => ({ ...key, label: printed[key.code] ?? key.label }));
}

export function printedOn(code: number): string | undefined {
  return printed[code];
}

function placedKeys(layout?: Layout): PlacedKey[] {
  if (!layout) return allKeys;
  const changed = { ...changes[layout.shape], ...changes[layout.size] };
  const top = layout.size === "compact" ? 1 : 0;
  return allKeys
    .filter(({ name }) => changed[name] !== null)
    .map((key) => ({ ...key, ...changed[key.name] }))
    .filter(({ x, y, width }) => x + width < widths[layout.size] && y >= top)
    .map((key) => ({ ...key, y: key.y - top }));
}

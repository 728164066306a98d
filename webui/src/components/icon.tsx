import type { VNode } from "preact";

const circle = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z";

// Each state has a shape of its own, so that none is told by colour alone.
const paths = {
  mouse: "M12 2.5a6 6 0 0 0-6 6v7a6 6 0 0 0 12 0v-7a6 6 0 0 0-6-6zM12 6.5v3.5",
  keyboard: "M2.5 6.5h19v11h-19zM6.5 10.5h.01M10 10.5h.01M14 10.5h.01M17.5 10.5h.01M8 14h8",
  controller:
    "M7.5 7h9a4.5 4.5 0 0 1 4.4 3.6l.8 4.9a2.4 2.4 0 0 1-4.2 2L15.5 15h-7l-2 2.5a2.4 2.4 0 0 1-4.2-2l.8-4.9A4.5 4.5 0 0 1 7.5 7zM8 9.5v3M6.5 11h3M16 11h.01",
  touchpad: "M3 5h18v14H3zM3 15h18M12 15v4",
  pointing_stick: `${circle}M12 10a2 2 0 1 0 0 4a2 2 0 0 0 0-4z`,
  healthy: `${circle}M8 12.5l2.8 2.8L16 9.5`,
  learning: `${circle}M12 7.5V12l3 2`,
  noisy: "M12 2l10 10l-10 10L2 12zM12 8v5M12 16h.01",
  worn: "M12 3l10 17.5H2zM12 10v4.5M12 17.5h.01",
  failing: "M8 2.5h8L21.5 8v8L16 21.5H8L2.5 16V8zM9 9l6 6M15 9l-6 6",
  calm: "M12 2.5l8 3v6c0 5-3.5 8.5-8 10c-4.5-1.5-8-5-8-10v-6z",
  not_applicable: `${circle}M8 12h8`,
  theme: `${circle}M12 3v18M12 8l6-2.5M12 13l8.5-3.5M12 18l8.5-3.5`,
  wheel: `${circle}M12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6zM12 3v3M12 18v3M3 12h3M18 12h3`,
  polling: "M2 12h4l3-8l6 16l3-8h4",
  clicks: "M9 9l11 4.5l-5 1.5l-1.5 5zM9 2.5v2.5M2.5 9H5M4.4 4.4l1.8 1.8",
  reaction: "M13 2L4 14h7l-1 8l9-12h-7z",
  cpi: "M2.5 8h19v8h-19zM6.5 8v4M10 8v2.5M14 8v4M17.5 8v2.5",
  rollover: "M9 4.5h6v6H9zM2 13.5h6v6H2zM9 13.5h6v6H9zM16 13.5h6v6h-6z",
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
} as const;

export function Icon({ name }: { name: keyof typeof paths }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

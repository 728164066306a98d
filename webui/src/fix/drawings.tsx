import type { ComponentChildren, VNode } from "preact";
import type { Drawn } from "./remedies";

export type Scene = "warranty" | "workAround" | "clean" | "open" | "replace";

const controller = (
  <path d="M84 66h84c20 0 28 14 32 44c2 20-18 24-28 10l-8-10H88l-8 10c-10 14-30 10-28-10c4-30 12-44 32-44z" />
);

// Each device from the side or from above, with the faulty part marked.
const outside: Record<Drawn, VNode> = {
  wheel: (
    <>
      <circle class="part" cx="88" cy="80" r="17" />
      <path d="M44 124c0-30 22-42 56-46c44-6 96 2 100 46z" />
      <path class="bare" d="M48 110c24-10 52-14 74-14l4-20" />
    </>
  ),
  button: (
    <>
      <circle cx="88" cy="80" r="15" />
      <path d="M44 124c0-30 22-42 56-46c44-6 96 2 100 46z" />
      <path class="part" d="M47 108c7-19 26-27 53-30l26-2l-4 20c-22 0-50 3-75 12z" />
    </>
  ),
  keys: (
    <>
      <path d="M30 104h180v20H30z" />
      {[40, 82, 124, 166].map((x) => (
        <path key={x} class={x === 82 ? "part" : ""} d={`M${x} 98l5-20h24l5 20z`} />
      ))}
    </>
  ),
  stick: (
    <>
      {controller}
      <circle class="part" cx="90" cy="86" r="12" />
      <circle cx="146" cy="96" r="9" />
      <path class="bare" d="M170 78h.1M178 86h.1M162 86h.1M106 100h12M112 94v12" />
    </>
  ),
  trigger: (
    <>
      <path class="part" d="M78 68V56q0-6 6-6h16q6 0 6 6v12z" />
      {controller}
      <circle cx="90" cy="86" r="9" />
      <circle cx="146" cy="96" r="9" />
    </>
  ),
  pad: (
    <>
      {controller}
      <circle cx="146" cy="96" r="9" />
      <circle class="part" cx="90" cy="84" r="8" />
      <circle cx="172" cy="82" r="5" />
    </>
  ),
};

const smallSwitch = (
  <>
    <path d="M-16 70h10v8h-10z" />
    <path class="part" d="M-26 76h52v24h-52z" />
    <path class="bare" d="M-18 100v14M0 100v14M18 100v14" />
  </>
);

// The part on its own, standing on a line 100 from the top.
const inside: Record<Drawn, VNode> = {
  wheel: (
    <>
      <path class="part" d="M-16 100V70a16 16 0 0 1 32 0v30z" />
      <path d="M-6 72l3-5h6l3 5l-3 5h-6z" />
      <path class="bare" d="M-9 100v14M0 100v14M9 100v14" />
    </>
  ),
  button: smallSwitch,
  trigger: smallSwitch,
  pad: <path class="part" d="M-28 100v-6h12l6-14h20l6 14h12v6z" />,
  keys: (
    <>
      <path d="M-6 60h12v16H-6z" />
      <path class="part" d="M-24 100V90l6-16h36l6 16v10z" />
      <path class="bare" d="M-10 100v14M10 100v14" />
    </>
  ),
  stick: (
    <>
      <path d="M-4 52h8v20h-8zM-22 70h44v30h-44z" />
      <path class="part" d="M-14 78h28v22h-28zM22 76h7v24h-7z" />
      <path class="bare" d="M-9 100v14M0 100v14M9 100v14M25 100v14" />
    </>
  ),
};

const at = (x: number, y: number, what: ComponentChildren) => (
  <g transform={`translate(${x} ${y})`}>{what}</g>
);
const board = <path class="board" d="M40 100h160v7H40z" />;

const scenes: Record<Scene, [description: string, draw: (shape: Drawn) => VNode]> = {
  warranty: [
    "A receipt and a shield",
    () => (
      <>
        <path d="M62 20h76v104l-13-8l-12 8l-13-8l-13 8l-12-8l-13 8z" />
        <path class="bare" d="M76 42h48M76 58h48M76 74h28" />
        <path class="tool" d="M152 58l30 10v22c0 16-12 28-30 34c-18-6-30-18-30-34V68z" />
        <path class="bare" d="M139 91l10 10l17-20" />
      </>
    ),
  ],
  workAround: [
    "The false input is kept out, and the true input passes",
    (shape) =>
      shape === "stick" ? (
        <>
          <circle cx="120" cy="70" r="54" />
          <circle class="tool" cx="120" cy="70" r="24" />
          <path class="bare" d="M114 70h12M120 64v12" />
          <circle class="part" cx="134" cy="60" r="5" />
        </>
      ) : (
        <>
          <path
            class="bare"
            d="M24 70h192M36 70v28M54 70v28M90 70v28M150 70v28M168 70v28M204 70v28"
          />
          <path class="part" d="M69 70V42h6v28z" />
          <path class="tool" d="M110 28h20v84h-20z" />
        </>
      ),
  ],
  clean: [
    "A can of air blows at the marked part",
    (shape) => (
      <>
        {outside[shape]}
        <path class="tool" d="M8 34h22v50H8zM14 24h10v10H14z" />
        <path class="bare" d="M24 28l36 18M66 48l14 6M65 54l9 9M70 43l16 2" />
      </>
    ),
  ],
  open: [
    "With the cover off, a drop of cleaner falls on the part",
    (shape) => (
      <>
        <path
          d={
            shape === "keys"
              ? "M36 50l5-22h28l5 22z"
              : "M14 62c0-24 22-38 78-40l2 10c-44 2-68 10-70 30z"
          }
        />
        {board}
        {at(120, 0, inside[shape])}
        <path class="tool" d="M128 26l10-14l30-10l6 18l-30 10zM124 34c7 9 5 14 0 14s-7-5 0-14z" />
      </>
    ),
  ],
  replace: [
    "The old part comes off the board, and a new one goes in",
    (shape) => (
      <>
        {at(0, 14, board)}
        {at(70, -34, inside[shape])}
        <g class="new">{at(166, 14, inside[shape])}</g>
        <path class="bare" d="M70 108V88M63 95l7-7l7 7M166 30v22M159 45l7 7l7-7" />
      </>
    ),
  ],
};

export function Drawing({ scene, shape }: { scene: Scene; shape: Drawn }): VNode {
  const [description, draw] = scenes[scene];
  return (
    <svg class="drawing" viewBox="0 0 240 140" role="img" aria-label={description}>
      {draw(shape)}
    </svg>
  );
}

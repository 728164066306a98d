import { useEffect, useRef } from "preact/hooks";
import type { TestControl } from "./use_session";

/** One of a controller's axes or buttons, by Linux's code for it. */
interface Control {
  code: number;
  /** An axis's least position. A button has none. */
  least?: number;
  read: (pad: Gamepad) => number;
}

// The standard mapping's buttons in order. The two triggers among them become axes.
// biome-ignore format: a row of codes
const standardButtons = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 2, 5, 0x13a, 0x13b, 0x13d, 0x13e, 0x220, 0x221, 0x222, 0x223, 0x13c];
const twoSticks = [0, 1, 3, 4];

function controlsOf({ mapping, axes, buttons }: Gamepad): Control[] {
  const isStandard = mapping === "standard";
  // Without a mapping the axes come in the driver's order, and the daemon tells them apart.
  const axisCodes = isStandard || axes.length < 6 ? twoSticks : [0, 1, 2, 3, 4, 5];
  const buttonCodes = isStandard
    ? standardButtons
    : buttons.slice(0, 56).map((_, i) => (i < 16 ? 0x120 + i : 0x2c0 + i - 16));
  return [
    ...axisCodes.slice(0, axes.length).map((code, i) => ({
      code,
      least: -1,
      read: (pad: Gamepad) => pad.axes[i] ?? 0,
    })),
    ...buttonCodes.slice(0, buttons.length).map((code, i) => ({
      code,
      least: code < 0x100 ? 0 : undefined,
      read: (pad: Gamepad) => Number(pad.buttons[i]?.[code < 0x100 ? "value" : "pressed"] ?? 0),
    })),
  ];
}

export function connectedPads(): Gamepad[] {
  return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected ?? pad !== null);
}

/**
 * Gives a function that tells whether a button has gone down or come up since it first saw that
 * controller. A button that is merely down may be stuck.
 */
export function watchButtons(): (pad: Gamepad) => boolean {
  const atFirst = new Map<number, string>();
  return ({ index, buttons }) => {
    const now = buttons.map(({ pressed }) => pressed).join();
    if (!atFirst.has(index)) atFirst.set(index, now);
    return atFirst.get(index) !== now;
  };
}

/** Follows the only controller that the browser sees or, of several, the first that is used. */
export function useGamepadSamples(test: TestControl): void {
  // Where Detent reads the controller itself, the browser may be following another one.
  const isReadByDetent = useRef(false);
  isReadByDetent.current = Boolean(test.progress?.readings.device);
  useEffect(() => {
    if (!test.isRunning) return;
    const atFirst = new Map<number, readonly number[]>();
    const known = new Map<number, number>();
    const wasPressed = watchButtons();
    let chosen: { index: number; controls: Control[] } | undefined;

    function choose(pads: Gamepad[], ms: number): void {
      for (const { index, axes } of pads) if (!atFirst.has(index)) atFirst.set(index, [...axes]);
      const hasMoved = ({ index, axes }: Gamepad) =>
        axes.some((now, i) => Math.abs(now - (atFirst.get(index)?.[i] ?? 0)) > 0.5);
      const pad = pads.find((one) => pads.length === 1 || wasPressed(one) || hasMoved(one));
      if (!pad) return;
      chosen = { index: pad.index, controls: controlsOf(pad) };
      test.name(pad.id.slice(0, 300));
      for (const { code, least } of chosen.controls)
        test.add({ type: "declare", ms, value: code, x: least });
    }

    let frame = requestAnimationFrame(function look(ms) {
      frame = requestAnimationFrame(look);
      if (!chosen) choose(connectedPads(), ms);
      const pad = connectedPads().find(({ index }) => index === chosen?.index);
      if (chosen && !pad && !isReadByDetent.current)
        test.abandon("This test has ended: its controller was disconnected.");
      if (!pad) return;
      for (const { code, least, read } of chosen?.controls ?? []) {
        const now = read(pad);
        if (known.get(code) === now) continue;
        known.set(code, now);
        if (least !== undefined) test.add({ type: "axis", ms, value: code, x: now });
        else test.add({ type: now ? "press" : "release", ms, value: code });
      }
    });
    return () => cancelAnimationFrame(frame);
  }, [test.isRunning]);
}

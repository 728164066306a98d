// What a guide is made of, and the words that several guides share.

/** Which device and part the drawings show. */
export type Drawn = "wheel" | "button" | "keys" | "stick" | "trigger" | "pad";

export interface Remedy {
  steps: string[];
  takes: string;
  risks: string;
  /** Given only where a source says so, or where it follows from how the remedy works. */
  lasts?: string;
}

/** The remedies are in the order in which they are shown. Each is left out where it cannot help. */
export interface Guide {
  title: string;
  /** In the list of guides, with a part for which it is shown there. */
  listed: [name: string, part: string];
  cause: string;
  drawn: Drawn;
  ruleOut?: Remedy;
  /** In place of `ruleOut`, where it is known how the device is connected. */
  ruleOutBy?: Record<string, Remedy>;
  workAround?: Remedy;
  clean?: Remedy;
  open?: Remedy;
  replace?: Remedy;
}

export const switchOff = "Unplug it, switch it off, and take out any battery that comes out.";
export const openMouse = "Take out the screws. They are usually under the feet, or under a label.";
export const cleaner =
  "compressed air, and isopropyl alcohol or a contact cleaner that is safe for plastics";
export const liquidRisks =
  "Liquids can void the warranty. They burn easily, so keep them from flames, and let everything dry before you switch it on.";
export const openingRisks =
  "Opening usually voids the warranty. Thin cables tear easily, and a built-in battery can catch fire if it is bent or pierced.";
export const solderingRisks =
  "A soldering iron burns, and too much heat ruins the board. Unplug a built-in battery first, and work by an open window. A repair café or a phone repair shop can do this for you.";

export const otherComputer =
  "Try it on another computer. If it works there, a program on this one is the cause.";

export function ruleOut(...steps: string[]): Remedy {
  return {
    steps,
    takes: "Five minutes, and no tools.",
    risks: "There are none.",
    lasts: "If that was the cause, nothing is broken.",
  };
}

export function repair(step: string, risks: string): Remedy {
  return {
    steps: [step],
    takes: "A minute, and no tools.",
    risks,
    lasts: "It hides the fault for as long as it is on. The part goes on wearing.",
  };
}

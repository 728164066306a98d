import { breakageGuides } from "./breakage_guides";
import type { Guide } from "./remedies";
import { strayGuides } from "./stray_guides";
import { wearGuides } from "./wear_guides";

/** By the names that the daemon's table of faults gives them. */
export const guides = new Map<string, Guide>(
  Object.entries({ ...wearGuides, ...strayGuides, ...breakageGuides }),
);

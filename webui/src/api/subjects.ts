import type { LiveMessage } from "./types";

type Subject = NonNullable<Extract<LiveMessage, { type: "changed" }>["subject"]>;

// An import, a merge and forgetting a device are all announced as "devices". Shortening how long
// history is kept is announced as "settings", and a disk that can be written again as "storage".
const history: Subject[] = ["devices", "settings", "storage"];

/** The subjects whose change can alter a route's answer. */
const subjectsOfRoutes: [RegExp, Subject[]][] = [
  [/^\/(parts|ranks|test-rules|recording-formats)$/, []],
  [/^\/(settings|tray)$/, ["settings"]],
  [/^\/devices$/, ["devices", "health", "alerts", "results", "settings", "repair"]],
  [/^\/alerts(\/\d+\/evidence)?$/, [...history, "alerts", "health", "repair"]],
  [/^\/(results|checkups)$/, [...history, "results"]],
  [/^\/results\/\d+$/, [...history, "results", "health"]],
  [/^\/devices\/\d+\/notes$/, [...history, "notes", "health"]],
  [/^\/devices\/\d+\/(evidence|filter|keys)$/, [...history, "health", "alerts", "notes"]],
  [/^\/devices\/\d+\/battery$/, [...history, "health"]],
  [/^\/(stutter|hands-off)-watch$/, ["devices", "health", "results"]],
  [/^\/devices\/\d+\/trend$/, [...history, "health", "alerts", "notes", "results"]],
  [/^\/devices\/\d+\/permission$/, ["devices"]],
  [/^\/devices\/\d+\/repair\/preview$/, [...history, "health", "notes", "repair"]],
];

/**
 * Whether a change may have altered what a route gives. So that nothing goes stale, that is taken
 * to be so for a route that is not in the table, and for a change that has no subject.
 */
export function affects(subject: Subject | undefined, route: string): boolean {
  const path = route.replace(/\?.*/, "");
  const subjects = subjectsOfRoutes.find(([pattern]) => pattern.test(path))?.[1];
  return subject === undefined || subjects === undefined || subjects.includes(subject);
}

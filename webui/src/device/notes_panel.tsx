import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Note, NoteKind, Part } from "../api/types";
import { Choice } from "../components/choice";
import { ConfirmButton } from "../components/confirm";
import { Panel, Refused } from "../components/page";
import { count, day } from "../format";
import { isCounted, wordsFor } from "../parts";
import { markName } from "../trend/trend_chart";
import { howOften } from "../trend/words";

const effects = {
  helped: "It helped.",
  no_change: "No clear change.",
  worse: "It got worse.",
} as const;

export function outcomeText({ outcome, part }: Note): string {
  if (!outcome) return "";
  if (!isCounted(part)) return "The next test shows whether it helped.";
  if (outcome.effect === "too_early") {
    return `Too early to say whether it helped: ${count(outcome.after.uses)} ${wordsFor(part).use[1]} since.`;
  }
  return `${effects[outcome.effect]} Before, there were ${howOften(part, outcome.before)}. Since then, there have been ${howOften(part, outcome.after)}.`;
}

export function NotesPanel({ deviceId, part }: { deviceId: number; part: Part }): VNode {
  const { it } = wordsFor(part);
  const kinds = (["cleaned", "replaced", "note"] as const).map(
    (one) => [one, markName(one, part)] as const,
  );
  const route = `/devices/${deviceId}/notes`;
  const notes = useApi<Note[]>(route, 5000).data?.filter((note) => note.part === part);
  const [kind, setKind] = useState<NoteKind>("cleaned");
  const [text, setText] = useState("");
  const action = useAction();
  function add(event: SubmitEvent): void {
    event.preventDefault();
    void action.run(() => call("POST", route, { kind, part, text }).then(() => setText("")));
  }
  return (
    <Panel
      title="Log what you did"
      lead={`After you do something about ${it}, Detent tells you whether that helped.`}
    >
      <form class="row" onSubmit={add}>
        <Choice name="What you did" options={kinds} value={kind} onChange={setKind} />
        <input
          class="grow"
          aria-label="Note"
          placeholder={kind === "note" ? "What to remember" : "Details, if you like"}
          maxLength={2000}
          required={kind === "note"}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit">Log it</button>
      </form>
      {kind === "replaced" && (
        <p class="quiet">This closes any alert, and Detent starts again with {it} as a new part.</p>
      )}
      <Refused error={action.error} />
      {notes?.map((note) => (
        <div class="entry" key={note.id}>
          <div>
            <p>
              <strong>{markName(note.kind, part)}</strong> <span class="quiet">{day(note.at)}</span>
            </p>
            <p>{note.text}</p>
            <p class="quiet">{outcomeText(note)}</p>
          </div>
          <ConfirmButton
            label="Delete"
            question="Delete this entry?"
            confirm="Delete it"
            onConfirm={() => call("DELETE", `${route}/${note.id}`)}
          >
            <p>
              {note === notes.find((one) => one.kind === "replaced")
                ? `This takes the replacement back: ${it} gets its earlier verdict and alert again.`
                : note.kind === "replaced"
                  ? "The later replacement still stands, so the verdict stays as it is."
                  : note.kind === "confirmed" || note.kind === "denied"
                    ? "This takes your answer back, so Detent may ask again."
                    : "The history stays as it is."}
            </p>
          </ConfirmButton>
        </div>
      ))}
    </Panel>
  );
}

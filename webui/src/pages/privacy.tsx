import type { VNode } from "preact";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Stored } from "../api/types";
import { ConfirmButton } from "../components/confirm";
import { Page, Panel, Refused, Table } from "../components/page";
import { count, day, fixed } from "../format";
import { go } from "../router";

const contents: Record<string, string> = {
  devices: "Each device's name and maker, and what you entered about it",
  identities: "Model, serial number and port, to recognise a device by",
  exclusions: "Model, serial number and port of forgotten devices that you had Detent ignore",
  judges: "Each part's lifetime totals and verdict",
  events: "The times at which you scrolled and clicked, up to a minute of them in each row",
  fault_counts: "A daily count of each kind of fault, and on a keyboard the key that had it",
  sources: "Which copies of Detent's history a device's counts came from",
  shares: "The counts that came from an import or a merge, kept apart so that none is added twice",
  battery_levels: "A wireless device's first and last battery level of each day",
  battery_faults: "How many faults of the last two weeks came while the battery was low",
  resting_places: "Where a controller's sticks and triggers rested on its last five days of use",
  findings: "Which faults each test looked for, and which it found",
  deleted_results: "The times of deleted results, so that an import does not bring them back",
  hourly_counts: "Uses and faults in each hour",
  daily_counts: "Uses and faults on each day",
  alerts: "Alerts, and what you did about them",
  evidence: "The scrolling or clicking around the worst faults of a wheel or a switch",
  notes: "Your notes, cleanings and replacements",
  decisions: "When you last changed or deleted something, so that an import does not undo it",
  repairs:
    "For a device that has repair on, its repaired parts and keys, their settings, and how many faults were stopped",
  repair_rules: "The further faults that repair has learnt to hide, with their keys and timings",
  test_results: "The hands-on tests' results",
  settings: "Your settings",
};

export function ErasePanel(): VNode {
  const copies = useApi<Stored>("/stored").data?.copies_elsewhere ?? [];
  return (
    <Panel
      title="Erase everything"
      lead="Deletes all history, alerts, notes, test results, logs and the backups in the data folder."
      actions={
        <ConfirmButton
          label="Erase everything…"
          question="Erase everything?"
          confirm="Erase it all"
          onConfirm={() => call("DELETE", "/stored").then(() => go("privacy"))}
        >
          <p>
            This cannot be undone. Your settings stay, and what is plugged in returns as a new
            device. Ignored devices stay ignored.
          </p>
          <p>
            Detent cannot erase copies outside its data folder: files that you saved from these
            pages, your computer's own backups
            {copies.length > 0 ? ", and these:" : ", and any that you made yourself."}
          </p>
          {copies.length > 0 && (
            <ul>
              {copies.map((path) => (
                <li key={path}>
                  <code>{path}</code>
                </li>
              ))}
            </ul>
          )}
        </ConfirmButton>
      }
    />
  );
}

export function PrivacyPage(): VNode {
  const { data: stored, error } = useApi<Stored>("/stored");
  return (
    <Page title="Privacy" lead="Detent listens on this computer only, and connects to nothing.">
      <Panel title="Never stored, logged or shown">
        <ul>
          <li>
            Which keys you type, their order and their times. Of a keyboard that you have allowed,
            Detent keeps hourly totals, and the name of any key that has a fault
          </li>
          <li>Where the pointer is</li>
          <li>The names of windows and programs</li>
          <li>
            Anything while Detent is paused, the screen is locked or another user has it, except the
            result of a hands-on test that you take
          </li>
        </ul>
      </Panel>
      <Panel
        title="Stored now"
        lead={
          stored &&
          `Every table in the database: ${fixed(stored.bytes / 1e6, 2)} MB in ${stored.folder}`
        }
        actions={<a href="#/settings">How long it is kept</a>}
      >
        <Refused error={error?.message} />
        {stored && (
          <Table
            head={["What", "Rows", "Since"]}
            rows={stored.tables.map(({ name, rows, oldest }) => [
              contents[name] ?? name,
              count(rows),
              oldest ? day(oldest) : "–",
            ])}
          />
        )}
      </Panel>
      <ErasePanel />
    </Page>
  );
}

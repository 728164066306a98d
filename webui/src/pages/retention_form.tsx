import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { Preview, Settings } from "../api/types";
import { ask, ConfirmDialog } from "../components/confirm";
import { SaveForm } from "../components/save_form";
import { changeSettings } from "../components/switch";
import { plural } from "../format";

/** Each setting, its label, and what one of its rows is. */
const periods: [keyof Settings & `keep_${string}`, string, [string, string]][] = [
  ["keep_events_days", "Wheel and button events", ["minute of events", "minutes of events"]],
  ["keep_hourly_counts_days", "Hourly counts", ["hourly count", "hourly counts"]],
  [
    "keep_daily_counts_days",
    "Days to keep the trend",
    ["daily count, with its evidence", "daily counts, with their evidence"],
  ],
  ["keep_test_results_days", "Test results", ["test result", "test results"]],
  ["keep_alerts_days", "Closed alerts", ["closed alert", "closed alerts"]],
];

export function RetentionForm(props: { settings: Settings; isAdvanced?: boolean }): VNode {
  const { settings, isAdvanced = false } = props;
  const shown = periods.filter(([name]) => isAdvanced !== (name === "keep_daily_counts_days"));
  const dialog = useRef<HTMLDialogElement>(null);
  const [pending, setPending] = useState<{ change: Settings; losses: string[] }>();

  async function save(changed: Map<string, string>): Promise<unknown> {
    const change = Object.fromEntries(
      [...changed].map(([name, text]) => [name, Number(text) || null]),
    );
    const { deletes } = await call<Preview>("POST", "/settings/preview", change);
    const losses = periods
      .filter(([name]) => deletes[name] && changed.has(name))
      .map(([name, , row]) => plural(deletes[name] ?? 0, ...row));
    if (losses.length === 0 || !dialog.current) return changeSettings(change);
    setPending({ change, losses });
    return ask(dialog.current);
  }

  return (
    <>
      <SaveForm onSave={save}>
        <div class="fields">
          {shown.map(([name, text]) => (
            <label key={name}>
              {text}
              <input
                name={name}
                type="number"
                min="1"
                max="36500"
                placeholder="For good"
                defaultValue={String(settings[name] ?? "")}
              />
            </label>
          ))}
        </div>
      </SaveForm>
      <ConfirmDialog
        dialog={dialog}
        question="Delete the older history?"
        confirm="Delete it"
        onConfirm={() => changeSettings(pending?.change ?? {})}
      >
        <p>These are older than the new periods, and will be deleted for good:</p>
        <ul>
          {pending?.losses.map((loss) => (
            <li key={loss}>{loss}</li>
          ))}
        </ul>
      </ConfirmDialog>
    </>
  );
}

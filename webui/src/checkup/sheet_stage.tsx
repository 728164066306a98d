import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, NewCheckup, Result } from "../api/types";
import { Empty, Panel, Refused } from "../components/page";
import { lacksAnything, ofKnownModels } from "./lacks";
import { SheetView } from "./sheet";
import type { Step } from "./step";
import { type DeviceKind, newTurn, type Turn } from "./turn";

function LabelForm(props: {
  name: string;
  placeholder: string;
  action: string;
  isPrimary?: boolean;
  value?: string;
  onSubmit: (label: string) => void;
}): VNode {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    props.onSubmit(String(new FormData(event.target as HTMLFormElement).get("label")));
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        name="label"
        aria-label={props.name}
        placeholder={props.placeholder}
        defaultValue={props.value}
        maxLength={100}
      />
      <button type="submit" class={props.isPrimary ? "primary" : ""}>
        {props.action}
      </button>
    </form>
  );
}

interface Props {
  turn: Turn;
  kind: DeviceKind;
  steps: Step[];
  device?: Device;
  onChange: (change: (old: Turn) => Turn) => void;
}

function StoredSheet({ turn, steps, onChange }: Omit<Props, "kind">): VNode {
  const { data: result, error } = useApi<Result>(`/results/${turn.sheetId}`);
  const sheet = result?.readings?.sheet;
  if (error?.status === 404) return <Empty>This sheet has been deleted.</Empty>;
  if (!result || !sheet) return <Refused error={error?.message} />;
  return (
    <>
      <SheetView result={result} sheet={sheet} />
      <Panel title="Change this sheet" lead="Take a step again, or give the device a name.">
        <div class="row">
          {steps.map(
            ({ name, isOptional }, step) =>
              (!isOptional || result.source === "device") && (
                <button
                  key={name}
                  type="button"
                  onClick={() => onChange((old) => ({ ...old, step }))}
                >
                  {isOptional ? "Measure its true CPI with a ruler" : name}
                </button>
              ),
          )}
        </div>
        <LabelForm
          name="Name on this sheet"
          placeholder="A name, such as Shelf 1"
          action="Name it"
          value={turn.label}
          onSubmit={(label) =>
            onChange((old) =>
              label === old.label ? old : { ...old, label, isSheetCurrent: false },
            )
          }
        />
      </Panel>
    </>
  );
}

/** The end of one device's check-up: it stores the sheet, shows it, and leads to the next device. */
export function SheetStage({ turn, kind, steps, device, onChange }: Props): VNode {
  const action = useAction();
  const { batch, label, isSheetCurrent } = turn;

  const [isTwin, setTwin] = useState(true);
  const mustAskForModel = turn.model === kind && lacksAnything(turn.lacks, kind);
  function startNext(nextLabel: string): void {
    const lacks = mustAskForModel && isTwin ? turn.lacks : ofKnownModels(turn.lacks);
    onChange(() => ({ ...newTurn(batch, true, nextLabel), lacks }));
  }

  async function store(): Promise<void> {
    if (device && label && device.name === device.product)
      await call("PATCH", `/devices/${device.id}`, { name: label });
    const body: NewCheckup = {
      kind,
      batch,
      label,
      device_id: turn.deviceId,
      steps: Object.values(turn.entries),
      replaces: turn.sheetId,
    };
    const { id } = await call<Result>("POST", "/checkups", body);
    onChange((old) => ({ ...old, sheetId: id, isSheetCurrent: true }));
  }
  useEffect(() => {
    if (!isSheetCurrent) void action.run(store);
  }, [isSheetCurrent]);

  if (!isSheetCurrent && !action.error) return <p role="status">Saving the sheet…</p>;
  return (
    <>
      {isSheetCurrent ? (
        <StoredSheet key={turn.sheetId} turn={turn} steps={steps} onChange={onChange} />
      ) : (
        <Panel title="The sheet could not be saved" lead="What you did in each step is still here.">
          <Refused error={action.error} />
          <div class="row">
            <button type="button" class="primary" onClick={() => action.run(store)}>
              Try again
            </button>
          </div>
        </Panel>
      )}
      <Panel
        title={`Another ${kind} to check?`}
        lead="Unplug this one first. The next gets an entry of its own, so that two of one model do not share a history."
      >
        <LabelForm
          name="Label"
          placeholder="A label, if you like"
          action={`Next ${kind}`}
          isPrimary
          onSubmit={startNext}
        />
        {mustAskForModel && (
          <label class="check">
            <input
              type="checkbox"
              checked={isTwin}
              onChange={({ currentTarget }) => setTwin(currentTarget.checked)}
            />
            It is of the same model, so do not ask again for what this one does not have
          </label>
        )}
      </Panel>
    </>
  );
}

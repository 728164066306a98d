import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Device, Result } from "../api/types";
import { ask, ConfirmDialog } from "../components/confirm";
import { Page } from "../components/page";
import { plural } from "../format";
import { ControllerStages } from "../hands_on/controller_stages";
import { mainReading } from "../hands_on/figures";
import { keyboardSteps } from "./keyboard_steps";
import { type Lack, lacksAnything, modelOf } from "./lacks";
import { mouseSteps } from "./mouse_steps";
import { SheetStage } from "./sheet_stage";
import { FirstInput, PastCheckups } from "./start";
import { type Entry, type Step, StepRunner } from "./step";
import { type DeviceKind, newTurn, type Turn, useTurn } from "./turn";

const stepsFor: Record<DeviceKind, Step[]> = {
  mouse: mouseSteps,
  keyboard: keyboardSteps,
  controller: [
    {
      name: "Sticks and buttons",
      test: { kind: "controller", variant: "step" },
      View: ControllerStages,
    },
  ],
};

interface Props {
  turn: Turn;
  onChange: (change: (old: Turn) => Turn) => void;
}

/** How a step has ended. A skipped one has none of these. */
interface Ending {
  entry?: Entry;
  lack?: Lack;
  result?: Result;
}

function afterStep(turn: Turn, steps: Step[], index: number, ending: Ending): Turn {
  const { entry, lack, result } = ending;
  const next = { ...turn, entries: { ...turn.entries }, isSheetCurrent: false };
  const lacks = turn.lacks?.[turn.model ?? ""];
  if (entry) next.entries[index] = entry;
  if (lack && turn.model) next.lacks = { ...turn.lacks, [turn.model]: { ...lacks, [index]: lack } };
  if (result && next.deviceId === undefined) next.deviceId = result.device_id;
  const reading = result?.variant === "mouse" ? mainReading(result) : undefined;
  if (reading?.reading === "buttons")
    next.unusable = reading.buttons.flatMap(({ code, answer }) =>
      answer === "answered" ? [] : code,
    );
  // A step that was taken again leads straight back to the sheet.
  if (turn.sheetId) return { ...next, step: undefined };

  for (const [place, { isOptional, needsOneOf }] of steps.entries()) {
    if (place <= index || isOptional || needsOneOf?.every((code) => next.unusable.includes(code)))
      continue;
    const instead = lacks?.[place]?.entry;
    if (!instead) return { ...next, step: place };
    next.entries[place] = instead;
  }
  return { ...next, step: undefined };
}

function Walk({
  turn,
  kind,
  devices,
  onChange,
}: Props & { kind: DeviceKind; devices: Device[] }): VNode {
  const steps = stepsFor[kind];
  const [attempt, setAttempt] = useState(0);
  const [inDoubt, setInDoubt] = useState<number>();
  const dialog = useRef<HTMLDialogElement>(null);
  const { step: index, batch, label } = turn;
  const step = index === undefined ? undefined : steps[index];
  const device = devices.find(({ id }) => id === turn.deviceId);
  if (!step || index === undefined)
    return <SheetStage turn={turn} kind={kind} steps={steps} device={device} onChange={onChange} />;

  async function pick(id: number): Promise<void> {
    if (!turn.isNext) return;
    const next = await call<{ ask: boolean }>("POST", `/devices/${id}/next`, { batch, label });
    if (!next.ask || !dialog.current) return;
    setInDoubt(id);
    await ask(dialog.current);
  }
  function identify(id: number | null): void {
    const known = devices.find((one) => one.id === id);
    if (turn.model || (id !== null && !known)) return;
    const model = modelOf(kind, known);
    onChange((old) => ({ ...old, model, isTwin: lacksAnything(old.lacks, model) }));
  }
  function askAboutEverything(): void {
    onChange((old) => ({
      ...old,
      isTwin: false,
      step: 0,
      entries: {},
      lacks: { ...old.lacks, [old.model ?? ""]: {} },
    }));
    setAttempt(attempt + 1);
  }
  const isTwin = turn.isTwin && !turn.sheetId;
  const done = (entry?: Entry, lack?: Lack, result?: Result) =>
    onChange((old) => afterStep(old, steps, index, { entry, lack, result }));
  const walked = steps.filter(({ isOptional }) => !isOptional).length;
  return (
    <>
      <div class="heading">
        <p>
          <strong>
            {step.isOptional ? step.name : `Step ${index + 1} of ${walked}: ${step.name}`}
          </strong>{" "}
          <span class="quiet">{device?.name}</span>
        </p>
        <div class="row">
          <button type="button" onClick={() => setAttempt(attempt + 1)}>
            Repeat this step
          </button>
          <button type="button" onClick={() => done()}>
            Skip this step
          </button>
        </div>
      </div>
      <StepRunner
        key={`${index} ${attempt}`}
        step={step}
        deviceId={turn.deviceId}
        lack={isTwin ? turn.lacks?.[turn.model ?? ""]?.[index] : undefined}
        onPicked={pick}
        onIdentified={identify}
        onDone={done}
      />
      {isTwin && (
        <div class="row">
          <p class="quiet">What an earlier {kind} of this model did not have is left out.</p>
          <button type="button" onClick={askAboutEverything}>
            Start again, and ask for everything
          </button>
        </div>
      )}
      <ConfirmDialog
        dialog={dialog}
        question={`Is this another ${kind} of the same model?`}
        confirm="Yes, it is another"
        cancel="No, it is the same one"
        onConfirm={() => call("POST", `/devices/${inDoubt}/next`, { batch, label, retire: true })}
      >
        <p>
          It looks just like “{devices.find(({ id }) => id === inDoubt)?.name}”, which you used
          before. If it is another, that entry is retired with its history, and you can bring it
          back on its page.
        </p>
      </ConfirmDialog>
    </>
  );
}

function BatchNotice({ turn, earlier, onChange }: Props & { earlier?: Turn }): VNode | null {
  const sheets = useApi<Result[]>("/checkups").data?.filter(
    ({ readings }) => readings?.sheet?.batch === turn.batch,
  );
  return sheets?.length ? (
    <div class="row">
      <p>This batch has {plural(sheets.length, "sheet")} so far.</p>
      {earlier?.sheetId === sheets[0]?.id && earlier && (
        <button type="button" onClick={() => onChange(() => ({ ...earlier, step: undefined }))}>
          Back to the last sheet
        </button>
      )}
      <button type="button" onClick={() => onChange(() => newTurn(Date.now()))}>
        Start a new batch
      </button>
    </div>
  ) : null;
}

export function CheckupPage({ devices, subject }: { devices: Device[]; subject?: Device }): VNode {
  const [turn, change, earlier] = useTurn(subject);
  const set = (fields: Partial<Turn>) => change((old) => ({ ...old, ...fields }));
  const { kind } = turn;
  return (
    <Page
      title={kind ? `Check this ${kind}` : "Check a mouse, keyboard or controller"}
      lead={
        (kind && turn.label) || "It takes about a minute, and ends in a sheet that you can keep."
      }
    >
      {kind ? (
        <Walk turn={turn} kind={kind} devices={devices} onChange={change} />
      ) : (
        <>
          <FirstInput onInput={(chosen) => set({ kind: chosen })} />
          <label>
            Label, if you check several
            <input
              maxLength={100}
              value={turn.label}
              onInput={({ currentTarget }) => set({ label: currentTarget.value })}
            />
          </label>
          <label class="check">
            <input
              type="checkbox"
              checked={turn.isNext}
              onChange={({ currentTarget }) => set({ isNext: currentTarget.checked })}
            />
            It is new to this computer, so keep it apart from an earlier one of the same model
          </label>
          <BatchNotice turn={turn} earlier={earlier} onChange={change} />
          <PastCheckups />
        </>
      )}
    </Page>
  );
}

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import { useAction } from "../api/hooks";
import { Refused } from "./page";

interface Props {
  question: string;
  confirm: string;
  cancel?: string;
  onConfirm: (form: FormData) => Promise<unknown>;
  children: ComponentChildren;
}

/** Asks before what cannot be undone, and may hold form fields. */
export function ConfirmDialog(props: Props & { dialog: RefObject<HTMLDialogElement> }): VNode {
  const { dialog, question, confirm, cancel = "Cancel", onConfirm, children } = props;
  const action = useAction();
  const id = useId();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    void action.run(() => onConfirm(form).then(() => dialog.current?.close("confirmed")));
  }
  return (
    <dialog ref={dialog} aria-labelledby={id}>
      <form class="stack" onSubmit={submit}>
        <h2 id={id}>{question}</h2>
        {children}
        <Refused error={action.error} />
        <div class="row end">
          <button type="button" onClick={() => dialog.current?.close()}>
            {cancel}
          </button>
          <button type="submit" class="primary">
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** Opens a ConfirmDialog, and says whether the user confirmed. */
export function ask(dialog: HTMLDialogElement): Promise<boolean> {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "confirmed"), {
      once: true,
    }),
  );
}

export function ConfirmButton({ label, ...props }: Props & { label: string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {label}
      </button>
      <ConfirmDialog dialog={dialog} {...props} />
    </>
  );
}

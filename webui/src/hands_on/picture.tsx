import { type ComponentChildren, render, type VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import { saveFile } from "../components/files";
import { Facts, Refused } from "../components/page";
import type { Tone } from "../parts";
import type { Figure } from "./figures";
import { paint } from "./paint";
import "../styles/picture.css";

interface Props {
  /** Such as the test's name. */
  title: string;
  device?: string;
  figure?: string;
  /** The rank or the grade. */
  rank?: string;
  tone?: Tone;
  /** Whatever qualifies the figure, such as "Unverified". */
  marks: (string | false | undefined)[];
  sentence?: string;
  facts?: Figure[];
  /** When and how it was measured. */
  footer: string;
  /** The chart. */
  children?: ComponentChildren;
}

/** A result as a card that reads well in a chat. */
export function Picture(props: Props): VNode {
  const { title, device, figure, rank, tone = "calm", marks, sentence, facts = [] } = props;
  return (
    <div class="picture">
      <div>
        <p class="title">{title}</p>
        <p class="device" dir="auto">
          {device}
        </p>
      </div>
      <div class={`lead ${tone}`}>
        {figure && <p class={figure.length > 16 ? "figure long" : "figure"}>{figure}</p>}
        {rank && <p class="rank">{rank}</p>}
      </div>
      {marks.some(Boolean) && (
        <div class="row">
          {marks.map((mark) => mark && <span class="badge noisy">{mark}</span>)}
        </div>
      )}
      {sentence && <p>{sentence}</p>}
      {facts.length > 0 && <Facts figures items={facts} />}
      {props.children}
      <p class="quiet footer">{props.footer}</p>
    </div>
  );
}

async function asPng(picture: VNode): Promise<Blob> {
  const stage = document.body.appendChild(document.createElement("div"));
  stage.className = "picture-stage";
  stage.inert = true;
  try {
    render(picture, stage);
    // A chart learns its width in one frame, and is drawn by the next.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const png = await new Promise<Blob | null>((done) => paint(stage, 2).toBlob(done));
    if (!png) throw new Error("The browser could not make the picture.");
    return png;
  } finally {
    render(null, stage);
    stage.remove();
  }
}

/** `name` goes into the file's name. */
export function PictureButtons({ picture, name }: { picture: VNode; name: string }): VNode {
  const action = useAction();
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      // The clipboard takes a promise, so that the click still counts once the picture is ready.
      await navigator.clipboard.write([new ClipboardItem({ "image/png": asPng(picture) })]);
    } catch {
      throw new Error("This browser did not let Detent copy the picture. Save it instead.");
    }
    setCopied(true);
  }
  const save = async () => saveFile(await asPng(picture), [...name].slice(0, 50).join(""), "png");
  return (
    <>
      <button type="button" onClick={() => action.run(copy)} onBlur={() => setCopied(false)}>
        {isCopied ? "Picture copied" : "Copy as a picture"}
      </button>
      <button type="button" onClick={() => action.run(save)}>
        Save as a picture
      </button>
      <Refused error={action.error} />
    </>
  );
}

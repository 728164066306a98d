import type { VNode } from "preact";
import type { Device } from "../api/types";
import { AnswerBox } from "../components/answer_box";
import { Panel } from "../components/page";
import { FixLink } from "../fix/fix_link";
import { guides } from "../fix/guides";
import { fixAddress, toneOf } from "../parts";
import type { Symptom } from "./symptoms";

interface Props {
  symptom: Symptom;
  candidates: Device[];
}

/** The faults that Detent knows of already, and that would explain this symptom. */
export function KnownFaults({ symptom, candidates }: Props): VNode {
  return (
    <>
      {candidates.flatMap(({ id, name, health }) =>
        health
          .filter(({ verdict }) => symptom.guides.includes(verdict.fault?.guide ?? ""))
          .map((one) => (
            <div key={`${id} ${one.part}`} class={`panel lead ${toneOf(one)}`}>
              <AnswerBox
                answer={{
                  sentence: `${name}: ${one.verdict.relief || `${one.verdict.headline}.`}`,
                  next_step: one.verdict.advice,
                }}
                tone={toneOf(one)}
              >
                <div class="row">
                  <FixLink part={one.part} fault={one.verdict.fault} deviceId={id} />
                </div>
              </AnswerBox>
            </div>
          )),
      )}
    </>
  );
}

/** A link to each guide of a symptom, for the one device that it can be about. */
export function GuidesPanel(props: Props & { title: string; lead: string; part?: string }): VNode {
  const { symptom, candidates, title, lead, part } = props;
  const only = candidates.length === 1 ? candidates[0]?.id : undefined;
  return (
    <Panel title={title} lead={lead}>
      <div class="row">
        {symptom.guides.flatMap((name) => {
          const guide = guides.get(name);
          return guide ? (
            <a key={name} class="button" href={fixAddress(part ?? guide.listed[1], only, name)}>
              {guide.title}
            </a>
          ) : (
            []
          );
        })}
      </div>
    </Panel>
  );
}

import type { VNode } from "preact";

/** On the method page and in the report. */
export function WearMethod(): VNode {
  return (
    <div class="prose">
      <p>
        Detent reads the wheel's reports from the operating system during ordinary use, before any
        program has changed them. A <strong>jump</strong> is a run of reports against the scrolling
        around it that a hand is unlikely to have made. A hand seldom turns the wheel round without
        a pause, so the pauses before and after a run say how likely that is. On a high-resolution
        wheel, a jump back of half a notch in the middle of a turn counts too. The evidence must
        come from several turns of the wheel. A slow reversal, or one that a late link may explain,
        is only doubtful, and counts only once the evidence as a whole shows wear.
      </p>
      <p>
        Rocking the wheel, a nudge during a middle click, a free-spinning wheel coming to rest, a
        wheel that settles back and impossible values from a faulty driver are not counted. Where a
        wheel changes direction as often as it does in a game, Detent cannot know why, and asks its
        owner. The answer changes no score.
      </p>
      <p>
        The <strong>rate</strong> is jumps per thousand notches, with a 95% Poisson interval.
        Periods are pooled with those before them until they hold 500 notches. The{" "}
        <strong>score</strong> is 100 − 19.3 × ln(1 + rate ÷ 4.2); the present score rests on about
        the last 2,000 notches. A wheel counts as early wear, worn and failing when a sequential
        test (CUSUM) finds the rate above 3, 15 and 30. It recovers only well below those, and the
        score is kept within its state's band. A fault that a test finds counts too. A good test
        does not clear wear that everyday use has shown.
      </p>
      <p>
        <strong>Limits.</strong> Skipped notches cannot be seen this way, and slow jumps are often
        missed, so the true fault rate is if anything higher. The method was tuned and checked on
        seven people's recorded scrolling with simulated faults, and on one worn wheel's timings.
      </p>
    </div>
  );
}

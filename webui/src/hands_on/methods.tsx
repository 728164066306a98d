import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { TestRules } from "../api/types";
import { Table } from "../components/page";

export function WheelTestMethod(): VNode {
  const rules = useApi<TestRules>("/test-rules").data;
  return (
    <div class="prose">
      <p>
        In the guided test, a step is reversed when it goes against what the stage asked for. If
        down and up are both swapped, for three steps in four or more, that is natural scrolling and
        no fault. If only one is, that direction is dead, and the grade is F. Flicks in the old
        direction at the start of a new stage are no fault. A stage with no steps makes the test
        incomplete, and it gets no grade, unless all three for one direction have none.
      </p>
      <p>
        A finger can slip and a hand can lose count, so those only ask you to test again. It is a
        fault when the wheel twice turns round faster than a finger can, or goes the wrong way four
        times or more, or when both counts are off the same way by more than two notches.
      </p>
      <p>
        In a free test, Detent takes the likeliest explanation of the steps, by the same estimate as
        in everyday use. Turning round on purpose is no fault, but a short run with too little pause
        around it is. If the direction changes often after long pauses, either the hand or the wheel
        may have done it, and there is no grade. A report of 100 notches or more is a driver's
        mistake, and is ignored. A stroke is one flick of the finger; 200 ms without a step ends it.
        On a high-resolution wheel, an event is a whole notch, or a jump back of half a notch or
        more.
      </p>
      <Table
        head={["Part of the score", "Weight", "From 0 to 100"]}
        rows={[
          ["Direction validity", "30%", "100 × (1 − 10 × reversed events ÷ events)"],
          [
            "Reverse-spike freedom",
            "25%",
            "100 with no reversal, else 60 × (1 − 10 × reversals ÷ events). A run is one reversal",
          ],
          [
            "Stroke and notch consistency",
            "25%",
            "The mean of the two; for free-spin and high-resolution wheels, strokes alone",
          ],
          [
            "Anomaly density",
            "10%",
            "100 × (1 − 10 × reversed, dropped, doubled, outsized and sideways events ÷ events)",
          ],
          [
            "Sample quality",
            "10%",
            "100 × the mean of events ÷ 40 and seconds ÷ 15, each at most 1",
          ],
        ]}
      />
      <p>
        The sum is rounded down, and a count that is off by more than two notches caps it at 89,
        less 4 for each further notch. Grades start at 97 for A+, then 90, 80, 70 and 60; below that
        is F. Confidence is high from 40 events over 15 seconds, and medium from 15 over 8. With
        less, the result is a quick screen, and is left out of your average and best.
      </p>
      <p>
        Within a stroke, a step is <em>dropped</em> when a gap under 120 ms is 3.5 times both gaps
        beside it, <em>doubled</em> when it is twice the size of both neighbours or follows the one
        before within 6 ms, and <em>outsized</em> at {rules?.outsized_on_device} times. A browser
        adds up quick steps, so in its reading a step is outsized at {rules?.outsized_in_browser}{" "}
        times.
      </p>
      <h3>Limits</h3>
      <p>
        Browsers add up steps that come quickly, whatever their direction, so they hide many
        reversals, and their doubled deltas are not held against the wheel. Only the counted stages
        can show skipped notches, and they trust your count. The weights are a convention, not
        calibrated against inspected wheels.
      </p>
      <h3>Cross-check</h3>
      <p>
        Run <code>evtest</code>, scroll one way, and look for <code>REL_WHEEL</code> lines of the
        other sign. If your maker's software has a wheel diagnostic, compare its count of 24
        notches. MouseTester does not record the wheel's direction.
      </p>
    </div>
  );
}

export function PollingMethod(): VNode {
  return (
    <div class="prose">
      <h3>From the device</h3>
      <p>
        The <strong>measured</strong> rate is reports divided by the time in which the hand was
        moving. A long interval that a burst makes up for is lateness, and counts. One that nothing
        makes up for is missed reports, or from 25 ms a pause, which is left out. Reports that
        Detent itself was too slow to read are <em>lost</em>, and are not held against the device.
        The <strong>nominal</strong> rate is the standard one within 15%. Jitter is the intervals'
        standard deviation.
      </p>
      <p>
        A <strong>freeze</strong> is a gap of 25 ms or more, and at least three intervals, with the
        hand moving fast on both sides of it. A hand slows down before it rests or turns round, so
        those are no freezes. Lifting the mouse and landing it at full speed looks like one of 50 ms
        or more, so such freezes alone only ask you to test again.
      </p>
      <p>
        A mouse sends nothing when it has not moved by a count, so a slow hand looks like a low
        rate. Detent times the reports of two counts or more, and otherwise says that the hand was
        too slow unless the reports are plainly regular.
      </p>
      <p>
        A <strong>keyboard</strong> reports only changes, but only when it is polled, so its
        keystrokes lie whole periods apart. Its true rate is the slowest standard one that explains
        them beyond chance. A keyboard that scans its keys more slowly than it is polled shows that
        slower rate. Peak and sustained are 1 over the shortest and the median interval between
        presses: they describe your typing. A <strong>controller</strong> is timed by every raw
        report as it arrives, which adds a little jitter, or by its changes where those cannot be
        read.
      </p>
      <h3>The sensor</h3>
      <p>
        The <strong>speed</strong> is a mean over about 9 ms, or three reports, after reports that
        came late have been put back in their place. The <strong>top speed</strong> is the highest
        that is clear of any mark, so it is the sensor's limit only if the sensor lost track above
        it. It is in metres a second once you give the CPI, or have measured it.
      </p>
      <p>
        The sensor <strong>lost track</strong> when fast, steady motion changes by two thirds within
        4 ms, the reports go on, and the motion either comes back as suddenly or points this way and
        that. So it did when six reports in a row are as large as a report can be. It{" "}
        <strong>jumped</strong> when up to 4 ms of travel lie far outside the motion on both sides.
        Turning round, hitting something and lifting the mouse are neither. A sensor that falls
        silent at speed shows as a freeze. These limits are Detent's own: they were tried on one
        recording of a sound mouse and on simulated faults, so they raise no alert.
      </p>
      <h3>From the browser</h3>
      <p>
        For a mouse, it is 1000 over the mean of the last 30 intervals between 0.1 and 50 ms, and
        the result is the median of that figure over the test. Where the browser's clock cannot tell
        events apart, it is the last 200 events over their span, and only a lower bound. A pointer
        that creeps a pixel at a time, at no standard rate, is too slow to give one. A page sees a
        controller once a frame, so the display's rate caps it. A lower bound is left out of your
        average and highest rate.
      </p>
      <h3>What is typical</h3>
      <p>
        Office mice and most controllers run at 125 Hz, and Bluetooth devices at 133, 89 or 67.
        Gaming mice and premium controllers reach 1,000 Hz, and some mice 8,000. The USB descriptor
        advertises only the most that the link allows.
      </p>
      <h3>Cross-check</h3>
      <p>
        Set a rate in the maker's software and compare it with the nominal one. In MouseTester, on
        Windows, plot interval against time while circling quickly: 1000 over its level is the rate.
        Detent was checked against simulated devices under a real kernel and against two USB
        captures, and not side by side with either of those programs.
      </p>
    </div>
  );
}

export function CpiMethod(): VNode {
  return (
    <div class="prose">
      <p>
        Detent adds up the mouse's own counts while you hold the button, takes the straight line
        from start to end, and divides it by the distance in inches. So a slanted mouse or a wobble
        changes nothing. The result is the middle one of your slides.
      </p>
      <h3>Limits</h3>
      <p>
        It is as exact as your slide: one millimetre in ten centimetres is 1%. A browser sees the
        pointer only after the desktop has scaled and accelerated it, so this test needs access to
        the mouse.
      </p>
      <h3>Cross-check</h3>
      <p>Set a CPI in the maker's software, and enter it before the test to see the difference.</p>
    </div>
  );
}

export function RolloverMethod(): VNode {
  return (
    <div class="prose">
      <p>
        The result is the largest number of keys that were down at the same moment. Which keys they
        were is not stored.
      </p>
      <h3>Limits</h3>
      <p>
        Detent cannot know how many keys you really pressed, so the keyboard may manage more. A
        simple keyboard can send six of some keys and only two of others, so try those that your
        games use. Shift, Ctrl and Alt come on top of a limit of six. A browser does not get the
        keys that the desktop keeps.
      </p>
      <h3>Cross-check</h3>
      <p>
        Hold the same keys in <code>evtest</code>, and count the presses before the first release.
      </p>
    </div>
  );
}

export function ClickMethod(): VNode {
  return (
    <div class="prose">
      <p>
        The first click starts the clock and counts. Only the primary button counts, on its way
        down, and so does each finger's touch. CPS is the clicks made before the time is up, divided
        by that time. <a href="#/tests/ranks">Ranks</a> use full precision. Two decimals are shown,
        and never rounded up into the next division. Hiding the tab voids the test.
      </p>
      <p>
        A result is <strong>unverified</strong>, and left out of your average and best, when its
        intervals vary by 1 ms or less or are exact multiples of 10 ms, or when it stays above 25
        CPS for 5 seconds. It takes seven such intervals, and in a longer test four in five are
        enough. The first two are not applied where the browser's clock is coarser than 2 ms. If
        Detent can hear every pointing device, it also checks that one of them made the clicks. A
        press within 25 ms of a release is pointed out as switch chatter.
      </p>
      <h3>Limits</h3>
      <p>
        Counting the first click makes a short test read high, by up to one click. The checks catch
        simple auto-clickers, not careful ones. The desktop may filter chatter, so the device can
        count more than the browser.
      </p>
      <h3>Cross-check</h3>
      <p>
        Count the presses over the same time in <code>evtest</code>, in MouseTester's button column
        or with a click counter in the maker's software. Detent has not been compared with them side
        by side.
      </p>
    </div>
  );
}

export function ReactionMethod(): VNode {
  const rules = useApi<TestRules>("/test-rules").data;
  return (
    <div class="prose">
      <p>
        Each of five attempts waits between 1.5 and 5 seconds at random. Its time runs from the
        start of the frame that showed the signal to the press. An early press repeats the attempt,
        and so does one within {rules?.quickest_reaction_ms} ms, which is a guess. The result is the
        mean.
      </p>
      <h3>Limits</h3>
      <p>
        It includes roughly 20–30 ms of display and input delay, so compare results from the same
        equipment only. The device's figure ends at the system's timestamp for the press, and
        relating that clock to the page's can make it read low by a few milliseconds.
      </p>
      <h3>Cross-check</h3>
      <p>
        Film the screen and your finger in slow motion, and count the frames. Some makers' latency
        analysers measure the equipment's share; MouseTester cannot. Detent has not been compared
        with either.
      </p>
    </div>
  );
}

import {
  cleaner,
  type Guide,
  liquidRisks,
  openingRisks,
  openMouse,
  otherComputer,
  type Remedy,
  repair,
  ruleOut,
  solderingRisks,
  switchOff,
} from "./remedies";
import { wearGuides } from "./wear_guides";

const {
  wheel_jumps: wheel,
  button_counts_twice: button,
  key_counts_twice: key,
  stick_drifts: stick,
} = wearGuides;

const bendCable =
  "Bend the cable gently at each end while you use the device. If it drops out then, a wire is broken there.";
const charge = "Charge it, or change its battery.";
const usb3 =
  "Keep USB 3 plugs, drives and hubs away from a wireless device and its receiver. They disturb its radio, even from the port beside it.";

function wipe(...steps: string[]): Remedy {
  return {
    steps: [switchOff, ...steps, "Let it dry for an hour."],
    takes: `Five minutes, cotton swabs, ${cleaner}.`,
    risks: liquidRisks,
    lasts: "If dirt was the cause, it stays cured until more gets in.",
  };
}

const resetMouse =
  "Open the mouse's own software, if it has any, and set its buttons back to their usual jobs.";

const calibrate = "Calibrate the controller in its own software, or on its console.";
const openController = "Take out the screws, part the case gently, and unplug the battery.";
const controllerTools =
  "Forty minutes, small screwdrivers (often Torx), a plastic pick and alcohol.";

/** For a part that is dead, stuck or falls short. Software cannot hide these faults. */
export const breakageGuides = {
  wheel_dead: {
    title: "Fix a scroll wheel that does not scroll",
    listed: ["Dead wheel", "wheel"],
    drawn: "wheel",
    cause:
      "The wheel turns a small sensor on a thin axle. If it scrolls one way or not at all, the sensor is blocked or broken, or the axle has snapped.",
    ruleOut: ruleOut(resetMouse, otherComputer),
    clean: {
      ...wheel.clean,
      steps: [
        switchOff,
        "Blow air into the gaps on both sides of the wheel while you turn it.",
        "Pull out any hair that has wound round it.",
      ],
    },
    open: {
      ...wheel.open,
      steps: [...wheel.open.steps, "If the axle has snapped, the mouse needs a new wheel."],
    },
    replace: wheel.replace,
  },
  button_dead: {
    title: "Fix a button that does not answer",
    listed: ["Dead button", "left"],
    drawn: "button",
    cause:
      "Under each button is a small switch. If nothing happens, the button has been given another job, no longer reaches its switch, or the switch is broken.",
    ruleOut: ruleOut(resetMouse, otherComputer),
    clean: button.clean,
    open: {
      ...button.open,
      steps: [
        switchOff,
        openMouse,
        "Press the small box under the button with your fingernail. If it clicks, look for a broken or worn plastic peg on the button above it.",
        "Put one drop of cleaner on its plunger, press it fifty times, and let it dry for an hour.",
      ],
    },
    replace: button.replace,
  },
  button_stuck: {
    title: "Fix a button that stays down",
    listed: ["Stuck button", "left"],
    drawn: "button",
    cause:
      "Dirt or a dried drink in the gap round a button holds it down. Less often, the spring in its switch has broken.",
    ruleOut: ruleOut(
      "Switch off any click lock or drag lock, in your desktop's settings and in the mouse's own software.",
    ),
    clean: wipe(
      "Slide a strip of paper through the gap round the button, and blow the dirt out.",
      "Wipe the gap with a swab of alcohol, and click the button twenty times.",
    ),
    open: {
      ...button.open,
      steps: [
        switchOff,
        openMouse,
        "Clean the underside of the button with alcohol.",
        "Press the small box under it. If its plunger does not spring back, the switch needs replacing.",
      ],
    },
    replace: button.replace,
  },
  key_dead: {
    title: "Fix a key that does not answer",
    listed: ["Dead key", "keys"],
    drawn: "keys",
    cause:
      "A single dead key has a dirty or broken contact. Several in a row point to a spill or a broken track, and then the keyboard usually needs replacing.",
    ruleOut: ruleOut(
      "Switch off the keyboard's game mode and its Fn lock, and undo any remapping in its own software.",
      "If it is a shortcut of your desktop, such as Print Screen, a browser never gets it.",
      otherComputer,
    ),
    clean: key.clean,
    open: key.open,
    replace: key.replace,
  },
  key_stuck: {
    title: "Fix a key that stays down",
    listed: ["Stuck key", "keys"],
    drawn: "keys",
    cause: "A crumb or a dried drink under the keycap holds the key down.",
    workAround: repair(
      "Turn on Detent's repair, and switch the key off there.",
      "The key types nothing while it is off.",
    ),
    clean: wipe(
      "Hold the keyboard upside down, shake it gently, and blow air round the key.",
      "Wipe round the key with a swab of alcohol, and press it twenty times.",
    ),
    open: {
      ...key.open,
      steps: [
        switchOff,
        "On a mechanical keyboard, pull the keycap straight up.",
        "Clean the cap and the top of the switch with alcohol, and let them dry.",
        "On a long key, check that the wire under it sits in its clips, and push the cap back on.",
      ],
    },
    replace: key.replace,
  },
  stick_falls_short: {
    title: "Fix a stick that does not reach its edge",
    listed: ["Stick falls short", "left_stick"],
    drawn: "stick",
    cause:
      "Either the controller has lost its calibration, something blocks the stick, or the track that it slides on is worn at one end.",
    ruleOut: ruleOut(calibrate, "Take off any grip or ring that you have put on the stick."),
    clean: stick.clean,
    open: stick.open,
    replace: stick.replace,
  },
  trigger: {
    title: "Fix a trigger that falls short or sticks",
    listed: ["Trigger", "left_trigger"],
    drawn: "trigger",
    cause:
      "A trigger moves a sensor, and a spring pulls it back. Dirt can block it, the spring can break, and the sensor can wear or lose its calibration.",
    ruleOut: ruleOut(
      "If the controller has trigger locks on its back, set them to the full travel.",
      calibrate,
    ),
    clean: wipe(
      "Hold the trigger down, and blow air into the gaps round it.",
      "Wipe its sides with a swab of alcohol, and pull it twenty times.",
    ),
    open: {
      steps: [
        switchOff,
        openController,
        "Check that the trigger's spring is whole and in its place.",
        "Clean the hinge and the sensor beside it, and let them dry.",
      ],
      takes: controllerTools,
      risks: openingRisks,
    },
    replace: {
      steps: [
        "Buy the spring or the trigger's sensor that is made for your controller.",
        "A spring only clips in, but most sensors are soldered.",
        calibrate,
      ],
      takes: "An hour, the new part and perhaps a soldering iron.",
      risks: solderingRisks,
      lasts: "It cures the fault, because the broken part is gone.",
    },
  },
  pad_button: {
    title: "Fix a controller's button",
    listed: ["Controller's button", "pad_buttons"],
    drawn: "pad",
    cause:
      "Most buttons press a rubber pad onto the board. Dirt, or a pad that has torn, makes one dead, stuck or count twice.",
    ruleOut: ruleOut(
      "Switch off any turbo mode, and undo any remapping in the controller's own software.",
    ),
    clean: wipe(
      "Blow air into the gap round the button.",
      "Wipe round it with a swab of alcohol, and press it twenty times.",
    ),
    open: {
      steps: [
        switchOff,
        openController,
        "Lift out the board, and wipe the rubber pad and the contact under it with alcohol.",
        "Let them dry, and put the pad back on its pegs.",
      ],
      takes: controllerTools,
      risks: openingRisks,
    },
    replace: {
      steps: [
        "Buy a set of rubber pads for your controller, and lay the new one in place of the old.",
        "A bumper or a stick's click usually has a soldered switch instead.",
      ],
      takes: "Forty minutes, and the new pad. A switch also takes a soldering iron.",
      risks: solderingRisks,
      lasts: "It cures the fault, because the worn contact is gone.",
    },
  },
  connection: {
    title: "Fix a connection that drops out",
    listed: ["Connection", "connection"],
    drawn: "button",
    cause:
      "A weak battery, a receiver that is far away, a busy hub or a damaged cable loses some of what the device sends.",
    ruleOut: ruleOut(
      "Plug it, or its receiver, into another USB port, straight into the computer and without a hub.",
      `If it has a cable: ${bendCable}`,
      "If it is wireless, charge it or change its battery, and bring it close to its receiver or the computer.",
      usb3,
    ),
    ruleOutBy: {
      cable: ruleOut(
        "Plug it into another USB port, straight into the computer and without a hub. A plug that wobbles points to the port.",
        bendCable,
        "If its cable comes off, try another one.",
        "Try it on another computer. If it drops out there too, the fault is in the device or its cable.",
      ),
      receiver: ruleOut(
        charge,
        "Bring the receiver within 30 cm of it, with no metal in between. A USB extension cable helps.",
        usb3,
        "Plug the receiver into another port, without a hub.",
      ),
      bluetooth: ruleOut(
        charge,
        "Bring it closer to the computer, with no metal in between.",
        usb3,
        "Remove it from the computer's Bluetooth settings, and pair it again.",
      ),
    },
  },
} satisfies Record<string, Guide>;

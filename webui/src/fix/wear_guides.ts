import {
  cleaner,
  type Guide,
  liquidRisks,
  openingRisks,
  openMouse,
  repair,
  solderingRisks,
  switchOff,
} from "./remedies";

/** For the faults that come with wear. */
export const wearGuides = {
  wheel_jumps: {
    listed: ["Wheel jumps", "wheel"],
    drawn: "wheel",
    title: "Fix a scroll wheel that jumps",
    cause:
      "The wheel turns a small sensor, called an encoder. Dust or wear on its contacts makes it report the wrong direction.",
    workAround: repair(
      "Turn on Detent's repair, which stops the jumps before your programs see them.",
      "When you change direction, the page can start to move a moment late.",
    ),
    clean: {
      steps: [
        switchOff,
        "Blow air into the gaps on both sides of the wheel while you turn it.",
        "Turn the mouse over, and roll the wheel firmly to and fro on a sheet of paper for half a minute.",
        "If the fault is still there, put one drop of alcohol into the gap, turn the wheel for a minute, and let it dry for an hour.",
      ],
      takes: `Five minutes, ${cleaner}.`,
      risks: liquidRisks,
    },
    open: {
      steps: [
        switchOff,
        openMouse,
        "Lift the top gently, slide the wheel out of the sensor, and pull away hair and lint.",
        "Put a drop of cleaner into the sensor, turn it with the wheel, and let it dry. If the wheel has spokes and a light beam instead, only brush it clean.",
      ],
      takes:
        "Twenty minutes, a small screwdriver, tweezers and the cleaner. The feet may not stick again.",
      risks: openingRisks,
    },
    replace: {
      steps: [
        "Open the mouse, and measure from the board to the middle of the sensor's hole. Buy an encoder of that height.",
        "Melt the solder on its three pins and two tabs, and pull it out.",
        "Solder the new one in, facing the same way, and put the wheel back.",
      ],
      takes: "Half an hour, a new encoder, a soldering iron and desoldering braid.",
      risks: solderingRisks,
      lasts: "It cures the fault, because the worn contacts are gone.",
    },
  },
  button_counts_twice: {
    listed: ["Button clicks twice", "left"],
    drawn: "button",
    title: "Fix a button that clicks twice",
    cause:
      "Under each button is a switch with a thin metal spring. When it is dirty or tired, it bounces, and one click counts as two.",
    workAround: repair(
      "Turn on Detent's repair, which stops the false clicks before your programs see them.",
      "A very fast double click can become a single one.",
    ),
    clean: {
      steps: [
        switchOff,
        "Blow air into the gap under the front edge of the button.",
        "Click the button firmly for half a minute, which can rub its contacts clean.",
      ],
      takes: "Two minutes, and compressed air.",
      risks: "Hold the can upright, or it sprays a freezing liquid.",
    },
    open: {
      steps: [
        switchOff,
        openMouse,
        "Find the small box under the button, and put one drop of cleaner on its plunger.",
        "Press the plunger fifty times, and let it dry for an hour.",
      ],
      takes:
        "Twenty minutes, a small screwdriver and contact cleaner. The feet may not stick again.",
      risks: openingRisks,
    },
    replace: {
      steps: [
        "Open the mouse, and read the type on the switch. Buy one of the same size, with as many pins.",
        "If it sits in a socket, pull it out. Otherwise melt the solder on its pins.",
        "Fit the new one flat on the board, with its plunger on the same side.",
      ],
      takes:
        "Half an hour, a new switch and, on most mice, a soldering iron and desoldering braid.",
      risks: solderingRisks,
      lasts:
        "It cures the fault. Omron rates its D2F switches for at least a million clicks, and a seller should give the rating of yours.",
    },
  },
  key_counts_twice: {
    listed: ["Key types twice", "keys"],
    drawn: "keys",
    title: "Fix a key that types twice",
    cause:
      "Each key has a contact of its own. When it is dirty or worn, it bounces, and one press types two characters.",
    workAround: repair(
      "Turn on Detent's repair, which stops the doubled presses before your programs see them.",
      "A double letter that you type very quickly can become a single one.",
    ),
    clean: {
      steps: [
        switchOff,
        "Hold the keyboard on its side, and blow air round the key.",
        "Press the key firmly fifty times, and blow again.",
      ],
      takes: "Two minutes, and compressed air.",
      risks: "Hold the can upright, or it sprays a freezing liquid.",
    },
    open: {
      steps: [
        switchOff,
        "On a mechanical keyboard, pull the keycap straight up.",
        "Hold the switch down, and put one drop of cleaner beside its stem.",
        "Press it fifty times, let it dry for an hour, and push the keycap back on.",
      ],
      takes: `Ten minutes, a keycap puller, ${cleaner}.`,
      risks: `Leave a laptop's keycaps on, because their clips break easily. ${liquidRisks}`,
    },
    replace: {
      steps: [
        "Buy a switch of the same kind. A laptop or a rubber-dome keyboard has no separate switches, so there the whole keyboard is replaced.",
        "If the keyboard is sold as hot-swappable, pull the switch out. Otherwise open the case, and melt the solder on its two pins.",
        "Push the new one in with its pins straight, and solder it if the old one was soldered.",
      ],
      takes:
        "A new switch, and either two minutes with a switch puller or half an hour with a soldering iron.",
      risks: solderingRisks,
      lasts: "It cures the fault, because the worn contact is gone.",
    },
  },
  stick_drifts: {
    listed: ["Stick drifts", "left_stick"],
    drawn: "stick",
    title: "Fix a stick that drifts",
    cause:
      "In most sticks, a metal finger slides along a carbon track. Dust and wear on the track make the stick report that it is pushed.",
    workAround: {
      steps: [
        "Calibrate the controller, if its own software can.",
        "Set a dead zone, within which the stick counts as centred. Many games have one among their controller settings.",
      ],
      takes: "Five minutes, and no tools.",
      risks: "A large dead zone makes fine aiming harder.",
      lasts: "It hides the fault until the drift outgrows the dead zone.",
    },
    clean: {
      steps: [
        switchOff,
        "Tilt the stick, and blow air into the gap round its base.",
        "Wipe round the base with a swab of alcohol, and turn the stick in circles for a minute.",
        "Let it dry for an hour.",
      ],
      takes: `Five minutes, ${cleaner}.`,
      risks: liquidRisks,
    },
    open: {
      steps: [
        switchOff,
        "Take out the screws, part the case gently, and unplug the battery.",
        "Put a drop of cleaner into each of the two flat sensors on the sides of the stick.",
        "Turn the stick in circles, and let it dry for an hour.",
      ],
      takes: "Forty minutes, small screwdrivers (often Torx), a plastic pick and contact cleaner.",
      risks: openingRisks,
    },
    replace: {
      steps: [
        "Buy a stick module that is made for your controller. A magnetic one has no track to wear out.",
        "Some modules only plug in. Most have about fourteen soldered pins, which makes this a job for someone with practice.",
        "Fit the new one, and calibrate the controller.",
      ],
      takes: "An hour, a new module and usually a soldering iron and a desoldering pump.",
      risks: solderingRisks,
      lasts:
        "Alps rates the usual module for 2,000,000 moves. iFixit put that at about 400 hours of play in 2021.",
    },
  },
} satisfies Record<string, Guide>;

import { breakageGuides } from "./breakage_guides";
import { type Guide, otherComputer, repair, ruleOut, switchOff } from "./remedies";
import { wearGuides } from "./wear_guides";

const {
  wheel_jumps: wheel,
  button_counts_twice: button,
  key_counts_twice: key,
  stick_drifts: stick,
} = wearGuides;

const macros = "Switch off any macros in the device's own software.";
const firmware = "Install the newest firmware from the maker.";

function switchItOff(what: string, risks: string): Guide["workAround"] {
  return repair(`Turn on Detent's repair, and switch the ${what} off there.`, risks);
}

/** For a part that sends something that you did not do, or too much or too little of it. */
export const strayGuides = {
  wheel_counts_twice: {
    title: "Fix a scroll wheel that scrolls too far",
    listed: ["Wheel scrolls too far", "wheel"],
    drawn: "wheel",
    cause:
      "Each click that you feel in the wheel is a notch, and should scroll once. When the wheel's sensor is dirty or worn, one notch can count as two.",
    ruleOut: ruleOut(
      "If every notch scrolls too far, lower the scroll speed in your desktop's settings and in the mouse's own software.",
      "Switch off smooth scrolling and scroll acceleration there.",
    ),
    workAround: repair(
      "Turn on Detent's repair, which stops the extra scroll before your programs see it.",
      "When you spin the wheel very fast, a scroll that you meant may be lost.",
    ),
    clean: wheel.clean,
    open: wheel.open,
    replace: wheel.replace,
  },
  wheel_skips: {
    title: "Fix a scroll wheel that skips",
    listed: ["Wheel skips", "wheel"],
    drawn: "wheel",
    cause:
      "You feel the wheel click, and the page does not move. Dirt blocks the sensor, the wheel's axle slips in it, or the rubber ring slips on the wheel. Repair cannot add a scroll that never came.",
    ruleOut: ruleOut(
      "If the mouse is wireless, charge it or change its battery, and bring it close to its receiver.",
      "Switch off smooth scrolling in the mouse's own software.",
      otherComputer,
    ),
    clean: wheel.clean,
    open: {
      ...wheel.open,
      steps: [
        ...wheel.open.steps,
        "If the axle is loose in the sensor, wrap its end in a thin strip of tape. If the rubber ring slips, fix it with a drop of glue.",
      ],
    },
    replace: wheel.replace,
  },
  wheel_by_itself: {
    title: "Fix a scroll wheel that scrolls by itself",
    listed: ["Wheel scrolls by itself", "wheel"],
    drawn: "wheel",
    cause:
      "The wheel has come to rest on the edge of a contact, or dirt lies in its sensor. The smallest shake then counts as a scroll.",
    ruleOut: ruleOut(
      "If the wheel can spin freely, switch it to the mode in which it clicks.",
      "Move the mouse away from speakers, fans and anything else that shakes the desk.",
      "If light shines into the gap beside the wheel, shade it. Some sensors work with light.",
    ),
    workAround: switchItOff("wheel", "You cannot scroll with this mouse while its wheel is off."),
    clean: wheel.clean,
    open: wheel.open,
    replace: wheel.replace,
  },
  button_lets_go: {
    title: "Fix a button that lets go of a drag",
    listed: ["Drags let go", "left"],
    drawn: "button",
    cause:
      "The spring in the button's switch has grown weak. It loses contact for a moment while you hold the button, and what you are dragging drops.",
    ruleOut: ruleOut(
      "If the mouse is wireless, charge it or change its battery, and bring it close to its receiver.",
      "Press nearer to the front of the button. If that helps, the switch is wearing out.",
    ),
    workAround: repair(
      "Turn on Detent's repair, which keeps the button down through these short breaks.",
      "A drag can end up to a fifth of a second after you let go.",
    ),
    clean: button.clean,
    open: button.open,
    replace: button.replace,
  },
  button_by_itself: {
    title: "Fix a button that clicks by itself",
    listed: ["Button clicks by itself", "left"],
    drawn: "button",
    cause:
      "Moisture or dirt closes the button's switch, or a bent cover presses on it, so the mouse clicks while nobody touches it.",
    ruleOut: ruleOut(
      macros,
      "If the mouse has been wet, switch it off and let it dry for two days.",
      "If it has a built-in battery and its case bulges, stop using it and do not charge it. A swollen battery can catch fire.",
    ),
    workAround: switchItOff("button", "The button does nothing while it is off."),
    clean: breakageGuides.button_stuck.clean,
    open: breakageGuides.button_stuck.open,
    replace: button.replace,
  },
  keys_debounce: {
    title: "Fix a keyboard on which many keys type twice",
    listed: ["Many keys type twice", "keys"],
    drawn: "keys",
    cause:
      "Every key bounces a little, and the keyboard waits a moment to hide that. This wait is called the debounce time. When many keys type twice, it is too short, and cleaning does not help.",
    ruleOut: {
      ...ruleOut(
        "In the keyboard's own software, raise the debounce time by 5 ms, and try again.",
        firmware,
      ),
      risks: "Do not unplug the keyboard while new firmware is being installed.",
    },
    workAround: key.workAround,
  },
  key_brings_another: {
    title: "Fix a key that types another with it",
    listed: ["One key types another", "keys"],
    drawn: "keys",
    cause:
      "The keys share thin tracks inside the keyboard. When a dried drink or corrosion joins two tracks, one press types two different keys.",
    ruleOut: ruleOut(
      "If a key types only the wrong character, choose the right keyboard layout in your desktop's settings, and switch off Num Lock on a laptop.",
      macros,
      "If it happens only while you hold three keys or more, the keyboard is made that way.",
    ),
    workAround: repair(
      "Turn on Detent's repair, which stops the extra key before your programs see it.",
      "If you press both keys at the same instant on purpose, one of them is lost.",
    ),
    clean: breakageGuides.key_stuck.clean,
    open: {
      ...key.open,
      steps: [
        switchOff,
        "Take out the screws, and lift out the board or the plastic sheets under the keys.",
        "Wipe any stain between the tracks with a swab of alcohol. Do not scrub the tracks on a plastic sheet.",
        "Let it dry for a day before you close it.",
      ],
      takes: "An hour, a small screwdriver, cotton swabs and isopropyl alcohol.",
    },
    replace: {
      steps: [
        "A new switch does not help, because the fault is in the tracks. Replace the keyboard.",
        "For a laptop, buy the keyboard for your exact model, or ask a repair shop to fit it.",
      ],
      takes: "A new keyboard.",
      risks: "Opening a laptop can void its warranty.",
      lasts: "It cures the fault, because the joined tracks are gone.",
    },
  },
  key_by_itself: {
    title: "Fix a key that types by itself",
    listed: ["Key types by itself", "keys"],
    drawn: "keys",
    cause:
      "Moisture, a dried drink or a crumb closes the key's contact while nobody presses it. In a laptop, a swollen battery can press on the keys from below.",
    ruleOut: ruleOut(
      macros,
      "If the keyboard has been wet, unplug it, turn it over and let it dry for two days.",
      "If a laptop's case bulges, stop charging it and take it to a repair shop. A swollen battery can catch fire.",
    ),
    workAround: switchItOff("key", "The key types nothing while it is off."),
    clean: breakageGuides.key_stuck.clean,
    open: breakageGuides.key_stuck.open,
    replace: key.replace,
  },
  stick_jumps: {
    title: "Fix a stick that moves by itself",
    listed: ["Stick jumps", "left_stick"],
    drawn: "stick",
    cause:
      "The stick's sensor loses contact for an instant, and a game sees a push that you did not make. A dead zone cannot hide a jump that is this large.",
    ruleOut: ruleOut(
      "Charge the controller, and try it with a cable.",
      firmware,
      "If its sticks are magnetic, keep it away from speakers and other magnets.",
    ),
    clean: stick.clean,
    open: stick.open,
    replace: stick.replace,
  },
  stick_snaps_back: {
    title: "Fix a stick that swings past its centre",
    listed: ["Stick snaps back", "left_stick"],
    drawn: "stick",
    cause:
      "When you let go, the spring throws the stick past its centre, and a game turns you round. A heavy cap or a worn spring makes this worse. Cleaning does not help.",
    ruleOut: ruleOut(
      "Take off any grip or tall cap that you have put on the stick.",
      "Switch on the snapback filter in the controller's own software, if it has one.",
      firmware,
    ),
    replace: stick.replace,
  },
  connection_settings: {
    title: "Fix drop-outs that the computer causes",
    listed: ["Computer drops the device", "connection"],
    drawn: "button",
    cause:
      "When a device drops out at regular times, or right after an error of the Bluetooth adapter, the computer is the cause. A new device would drop out too.",
    ruleOut: {
      ...ruleOut(
        "Install your system's updates, and restart the computer.",
        "Switch off power saving for USB and for Bluetooth.",
        "If a USB mouse drops out once a minute on Linux, add usbhid.quirks=0xVENDOR:0xPRODUCT:0x400 to the kernel's command line. The two numbers are the device's model, which its page shows.",
        "If a Bluetooth device drops out, try it with another Bluetooth adapter.",
      ),
      takes: "Fifteen minutes, and no tools.",
      risks: "Without power saving, a laptop's battery runs down a little sooner.",
    },
  },
} satisfies Record<string, Guide>;

// Checking several mice of one model. All devices are simulated.

import { expect, expectAccessible, panel, signIn, test } from "../support/dashboard.js";
import { expectAfterPause, passTime, useManualTime } from "../support/manual_time.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const prompt = (page, name) => expectAfterPause(page, page.getByRole("heading", { name }));
const line = (page, name) => panel(page, "Sheet").getByRole("row", { name });

async function press(page, name) {
  await passTime(page, 400);
  await button(page, name).press("Enter");
}

async function click(page, names) {
  await prompt(page, "Press every button once");
  await page.mouse.move(30, 400);
  for (const name of names) {
    await page.mouse.down({ button: name });
    await passTime(page, 80);
    await page.mouse.up({ button: name });
    await passTime(page, 130);
  }
}

async function skip(page, steps) {
  for (const step of steps) {
    await prompt(page, step);
    await press(page, "Skip this step");
  }
}

const beforeTilt = ["Click here 20 times", "Hold the left button", "Scroll down"];

/** A mouse with three buttons, whose wheel does not tilt. */
async function checkTheFirst(page) {
  await click(page, ["left", "right", "middle"]);
  await press(page, "It has no back button");
  await press(page, "It has no forward button");
  await skip(page, beforeTilt);
  await prompt(page, "Push the wheel");
  await passTime(page, 7000);
  await skip(page, ["Move the mouse"]);
  await expectAfterPause(page, panel(page, "Sheet"));
}

test("a twin is not asked for what the first lacked, and its dead button is still found", async ({
  page,
  detent,
}) => {
  await useManualTime(page);
  await signIn(page, await detent.start(), "checkup");
  await press(page, "A mouse");
  await checkTheFirst(page);

  await press(page, "Next mouse");
  await press(page, "A mouse");
  await click(page, ["left", "right", "middle"]);
  await skip(page, [...beforeTilt, "Move the mouse"]);
  await expectAfterPause(page, panel(page, "Sheet"));
  await expect(line(page, /^Back button/)).toContainText("not there");

  await press(page, "Next mouse");
  await press(page, "A mouse");
  await click(page, ["left", "right"]);
  await expect(page.getByRole("button", { name: /^It has no/ })).toHaveText([/middle button/]);
  await expectAccessible(page);
  await press(page, "The rest do not answer");
  await skip(page, [...beforeTilt, "Move the mouse"]);
  await prompt(page, "The middle button does not answer");

  await page.getByLabel("It is of the same model").uncheck();
  await press(page, "Next mouse");
  await press(page, "A mouse");
  await click(page, ["left", "right", "middle"]);
  await expect(button(page, "It has no back button")).toBeVisible();
});

test("where Detent knows the model, only its twins are spared the questions", async ({
  page,
  demo,
}) => {
  await useManualTime(page);
  await signIn(page, demo, "checkup/1");
  await checkTheFirst(page);
  await expect(page.getByLabel("It is of the same model")).toHaveCount(0);

  await page.goto(`${demo.url}/#/checkup/2`);
  await click(page, ["left", "right"]);
  await expect(button(page, "It has no back button")).toBeVisible();

  await page.goto(`${demo.url}/#/checkup/1`);
  await click(page, ["left", "right"]);
  await expect(page.getByRole("button", { name: /^It has no/ })).toHaveText([/middle button/]);
  await press(page, "Start again, and ask for everything");
  await click(page, ["left"]);
  await expect(button(page, "It has no back button")).toBeVisible();
});

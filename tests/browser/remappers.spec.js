import { expect, expectAccessible, signIn, test } from "../support/dashboard.js";
import { checkSchema } from "../support/openapi.js";

// The demo's keyboard is given these states. tests/kernel checks that a real daemon reports them.
async function showKeyboardAs(page, demo, changes) {
  const devices = await demo.get("/devices");
  const keyboard = { ...devices.find(({ kind }) => kind === "keyboard"), ...changes };
  checkSchema("#/components/schemas/Device", keyboard);
  const json = devices.map((device) => (device.id === keyboard.id ? keyboard : device));
  await page.route("**/api/v1/devices", (route) => route.fulfill({ json }));
  await signIn(page, demo);
  return keyboard;
}

async function open(page, address) {
  await page.evaluate((hash) => location.assign(hash), address);
}

test("a keyboard's page and its repair say through which remapper it is read", async ({
  page,
  demo,
}, info) => {
  const remapping =
    'Detent reads this keyboard through keyd. There it cannot be told from "Laptop keyboard", so they are judged together, and repair for one works on all. What Detent finds is shown here, whichever of them is at fault.';
  const { id } = await showKeyboardAs(page, demo, { remapping });
  await open(page, `#/devices/${id}`);
  await expect(page.getByText(remapping)).toBeVisible();
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("device.png") });

  await open(page, `#/help/key/${id}?parts=key_38`);
  await expect(
    page.getByText("Choose a key that you have remapped by what it types"),
  ).toBeVisible();
  await expect(page.getByRole("button", { name: "Turn repair on" })).toBeVisible();
  await page.screenshot({ path: info.outputPath("repair.png") });
});

test("no repair is offered for a keyboard that an unknown program has taken", async ({
  page,
  demo,
}, info) => {
  const problem = {
    cause: "grabbed",
    message: "Cannot read this keyboard: a remapper seems to have taken it over.",
    command: "sudo fuser -v /dev/input/event4",
  };
  const { id } = await showKeyboardAs(page, demo, { capture: "silent", problem });
  const offer = page.getByRole("button", { name: /turn repair on/i });
  await open(page, "#/help/key");
  await expect(page.getByText(problem.message)).toBeVisible();
  await page.getByRole("button", { name: "Show the guides" }).click();
  await expect(page.getByText("These guides work without it.")).toBeVisible();
  await expect(offer).toHaveCount(0);
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("taken.png") });

  await open(page, `#/devices/${id}`);
  await page.getByRole("button", { name: "Set up repair" }).click();
  await expect(page.getByText("Repair cannot start while another program has")).toBeVisible();
  await expect(offer).toHaveCount(0);
});

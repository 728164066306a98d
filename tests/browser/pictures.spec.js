import { readFileSync } from "node:fs";
import { expect, signIn, test } from "../support/dashboard.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The saved picture's size, and all the text that was written on it. */
async function savedPicture(page) {
  await page.evaluate(() => {
    window.written = [];
    const pen = CanvasRenderingContext2D.prototype;
    window.fillText ??= pen.fillText;
    pen.fillText = function (text, ...place) {
      window.written.push(text);
      window.fillText.call(this, text, ...place);
    };
  });
  const download = page.waitForEvent("download");
  await button(page, "Save as a picture").press("Enter");
  const png = readFileSync(await (await download).path());
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBe(1280);
  return (await page.evaluate(() => window.written)).join(" ");
}

test("a result's picture has its figure, rank, chart, device and marks", async ({
  page,
  context,
  demo,
}) => {
  const name = "<b>Мышь</b> with a name that is far too long for one line of a picture";
  await demo.call("PATCH", "/devices/2", { name });
  const test = { kind: "clicks", variant: "1s", device_id: 2 };
  const route = `/tests/${(await demo.call("POST", "/tests", test)).id}`;
  const presses = Array.from({ length: 10 }, (_, i) => ({ type: "press", ms: 100 * i }));
  await demo.call("POST", `${route}/samples`, {
    now_ms: 1003,
    samples: [...presses, { type: "end", ms: 1003, value: 0.1 }],
  });
  await signIn(page, demo, `results/${(await demo.call("POST", `${route}/finish`)).id}`);
  const text = await savedPicture(page);
  for (const part of [
    "10.00 CPS",
    "Diamond III",
    "Clicks in each",
    name,
    "Unverified",
    "simulated",
  ])
    expect(text).toContain(part);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy as a picture").click();
  await expect(button(page, "Picture copied")).toBeVisible();
  const colours = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const picture = await createImageBitmap(await item.getType("image/png"));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const { data } = pen.getImageData(0, 0, picture.width, picture.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  expect(colours).toBeGreaterThan(100);
  await expect(page.locator(".picture")).toHaveCount(0);
});

test("a sheet's picture has its lines and no serial number, and a controller's its sticks", async ({
  page,
  demo,
}) => {
  const sheet = { kind: "mouse", device_id: 2, batch: 1, steps: [{ dead: "middle" }] };
  await signIn(page, demo, `results/${(await demo.call("POST", "/checkups", sheet)).id}`);
  await expect(page.getByText("SIMULATED-2")).toBeVisible();
  const text = await savedPicture(page);
  for (const part of ["Simulated travel mouse", "Failed", "Middle button", "It did not answer."])
    expect(text).toContain(part);
  expect(text).not.toContain("SIMULATED-2");

  const [{ id, value }] = (await demo.get("/results?kind=controller")).results;
  await page.goto(`${demo.url}/#/results/${id}`);
  await expect(page.getByRole("heading", { name: "Controller test" })).toBeVisible();
  expect(await savedPicture(page)).toMatch(
    new RegExp(`Simulated controller ${value} of 100 Worn.*Left stick`),
  );
});

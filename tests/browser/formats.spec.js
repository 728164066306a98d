import { expect, signIn, test } from "../support/dashboard.js";

test("the Analyze page and a refusal name the formats that the daemon reads", async ({
  page,
  demo,
}) => {
  const formats = await demo.get("/recording-formats");
  expect(formats).toEqual(expect.arrayContaining(["Detent", "evtest", "MousePlotter"]));
  const { stderr } = await demo.run(["analyze", "-"], "hello\n");
  expect(stderr).toContain(formats.join(", "));

  await page.route("**/recording-formats", (route) =>
    route.fulfill({ json: [...formats, "a new format"] }),
  );
  await signIn(page, demo, "analyze");
  await expect(page.getByText(`From ${formats.join(", ")} or a new format.`)).toBeVisible();
});

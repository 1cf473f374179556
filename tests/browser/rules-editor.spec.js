import { readFile } from "node:fs/promises";
import { answer, button, clipboard, expect, expectAccessible, field, region, test, unfold } from "./support/fixtures.js";

const editing = (rules, rest = "") => `#/rules?game=${encodeURIComponent(rules)}&view=rules${rest}`;
const expectFound = (page, value) => expect(answer(page, "find-1")).toHaveAttribute("value", value);

test("a game is made on a phone, with a slip or two @firefox", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto(editing("# Né 🎲\nlet n = 2\nfind n", "&n=5"));
  const [text, editor] = [field(page, "Rules"), region(page, "Editor")];
  await expectFound(page, "5");
  await text.fill("");
  await expect(editor).toContainText("There are no rules yet");
  await page.keyboard.type("# Né 🎲\ntotal = 0\nrepeat 2 times:\ntotal += d4");
  await button(page, "Add a line: find").click();
  await expectFound(page, "5");
  await page.keyboard.type("totl = 8");
  await expect(editor.getByRole("status")).toContainText("Line 5");
  await expectAccessible(page);
  await button(page, "Use total").click();
  await expect(text).toHaveValue("# Né 🎲\ntotal = 0\nrepeat 2 times:\n  total += d4\nfind total = 8");
  await expectFound(page, "1/16");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(text).toHaveValue(/totl = 8$/);
  await page.keyboard.press("Tab");
  await expect(text).not.toBeFocused();
});

test("a fault in play is told above the keyboard, however long the game", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 340 });
  await page.goto(editing(`die = d6\n${"die += 0\n".repeat(30)}find 1 / die`));
  await field(page, "Rules").press("ControlOrMeta+Home");
  await page.keyboard.press("End");
  await page.keyboard.type(" - 1");
  await expect(page.locator(".rules-remark", { hasText: "d6 gives 1 on line 1" })).toBeInViewport({ ratio: 1 });
  await button(page, "Line 32:").click();
  await expect(page.locator("span[data-marked]").first()).toBeInViewport();
});

test("typed rules outlast a link and their tab, and are saved by name and as a file", async ({ page, context }) => {
  await page.goto(editing("find d4"));
  await field(page, "Rules").fill("# Würfel\nfind d6");
  await page.close();
  const tab = await context.newPage();
  await tab.goto(editing("find d8"));
  await tab.getByRole("link", { name: "Go back to Würfel" }).click();
  await expectFound(tab, "7/2");

  const mine = await unfold(tab, "My games");
  await button(mine, "Save").click();
  await button(mine, "Delete Würfel").click();
  await button(mine, "Undo that").click();
  const started = tab.waitForEvent("download");
  await button(mine, "Save as a file").click();
  expect(await readFile(await (await started).path(), "utf8")).toBe("# Würfel\nfind d6");
  const buffer = Buffer.from("\uFEFF# Zwölf\r\nfind d12\r\n", "utf16le");
  await mine.locator("input[type=file]").setInputFiles({ name: "a.rules", mimeType: "text/plain", buffer });
  await expect(field(tab, "Rules")).toHaveValue("# Zwölf\nfind d12\n");
  await mine.getByRole("link", { name: "Würfel" }).click();
  await expectFound(tab, "7/2");
});

test("the reference is copied whole, and storage that is refused is owned up to", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto(editing("find d4"));
  await button(await unfold(page, "All the words"), "Copy it all").click();
  await expect.poll(() => clipboard(page)).toMatch(/## Lines.*## Values.*## Meaning/s);
  await button(await unfold(page, "My games"), "Save").click();
  await expect(page.getByText("storage is full or blocked")).toBeVisible();
});

/** Usage: node tests/clients/screenshot.js FRAGMENT [FILE]. Photographs the viewer, for the manual. */
import { newPage } from "./support/browser.js";
import { launchBrowser } from "./support/chromium.js";
import { startDaemon } from "./support/daemon.js";

const [fragment, path = "docs/images/viewer.png"] = process.argv.slice(2);
const daemon = await startDaemon();
const browser = await launchBrowser();
const page = await newPage(browser, { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
await page.goto(`${daemon.url}/#${fragment}`, { waitUntil: "networkidle" });
await page.locator("main[aria-busy=false]").waitFor();
await page.screenshot({ path });
await Promise.all([browser.close(), daemon.stop()]);

/** Pages that gather their errors, and waiting on them. */
import { PATIENCE } from "./chromium.js";

const DESKTOP = { viewport: { width: 1200, height: 760 } };
export const PHONE = { viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };

/** A page in a context of its own. Its `errors` gather whatever is thrown, or logged as an error. */
export async function newPage(browser, options) {
    const context = await browser.newContext({ ...DESKTOP, ...options });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.stack));
    page.on("console", (message) => {
        if (message.type() === "error") page.errors.push(`${message.text()} (${message.location().url})`);
    });
    return page;
}

/** Runs `check` until it stops throwing, and gives its result. */
export async function eventually(check) {
    const POLL = 100;
    const deadline = Date.now() + PATIENCE;
    for (;;) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) throw error;
            await new Promise((resolve) => setTimeout(resolve, POLL));
        }
    }
}

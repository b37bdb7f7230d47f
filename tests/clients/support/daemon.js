/** Starts the real daemon on a free port. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export async function startDaemon(...flags) {
    const program = process.env.TEST_PROGRAM ?? "build/mapgen";
    const child = spawn(program, ["serve", "--port", "0", "--threads", "2", ...flags], {
        stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    process.on("exit", () => child.kill());
    for await (const line of createInterface(child.stdout)) {
        const url = line.match(/http:\/\/\S+/)?.[0];
        if (!url) continue;
        const get = async (target) => {
            const response = await fetch(url + target);
            if (!response.ok) throw new Error(`${target}: ${await response.text()}`);
            return response;
        };
        return {
            url,
            json: async (target) => (await get(target)).json(),
            bytes: async (target) => Buffer.from(await (await get(target)).arrayBuffer()),
            stop: () => child.kill() && exited,
        };
    }
    throw new Error(`${program} did not start`);
}

/** The viewer's forms and boxes: bad values, pasted rooms and graphs, packs, and what is downloaded. */
import assert from "node:assert/strict";
import { eventually } from "./support/browser.js";
import { alike, colorAt, decode, rgbOf } from "./support/pixels.js";
import { daemon, pageTest } from "./support/suite.js";
import {
    assertDrawn,
    assertState,
    assertText,
    BARE,
    button,
    download,
    open,
    paste,
    pointOf,
    REFUSALS,
    SMALL,
    type,
} from "./support/viewer.js";

const catalog = await daemon.json("/algorithms");
const REFUSED = { ...SMALL, ...REFUSALS };
const field = (page, name) => page.getByLabel(name, { exact: true });

pageTest(
    "a reset takes out the bad value, and nothing else",
    async (page) => {
        const kept = { seed: "dragon", preset: "realms", x: "300", y: "-40", zoom: "15", meander: "0.5" };
        for (const [name, value] of [
            ["river_scale", "99"],
            ["colour", "red"],
            ["city_size_max", "4"],
        ]) {
            await open(page, `world?${new URLSearchParams(kept)}&${BARE}&${name}=${value}`);
            await assertText(page, "#problem", name);
            await button(page, "Reset to defaults").click();
            await assertState(page, { ...kept, [name]: undefined });
            await assertDrawn(page);
        }
    },
    REFUSED,
);

pageTest(
    "the form shows the room sizes in use, and refuses a least above the greatest",
    async (page) => {
        await open(page, "dungeon?seed=7&style=flat");
        await type(field(page, "Min room"), "15");
        await eventually(async () => assert.equal(await field(page, "Max room").inputValue(), "15"));
        await assertDrawn(page);
        await type(field(page, "Max room"), "11");
        await assertText(page, "#problem", "min_room (15) must not be more than max_room (11)");
        await open(page, "dungeon?seed=7&style=flat&max_room=3");
        assert.equal(await field(page, "Min room").inputValue(), "3");
    },
    REFUSED,
);

pageTest(
    "a pasted room goes along to another algorithm",
    async (page) => {
        const pack = {
            legend: { x: { name: "my_mosaic", kind: "ground" } },
            prefabs: [{ rows: ["###+###", "#xxxxx#", "+xxxxx+", "#xxxxx#", "###+###"] }],
        };
        await open(page, "dungeon?seed=7&style=flat");
        await paste(page, JSON.stringify(pack), "vaults");
        for (const [algo, title] of [
            ["cave", "Cave"],
            ["tree", "Tree"],
            ["bsp", "BSP"],
        ]) {
            await page.locator("#algo").selectOption(algo);
            await assertText(page, "#level-name", title);
            await assertText(page, "#dungeon-legend", "My mosaic");
        }
    },
    SMALL,
);

pageTest(
    "choosing a pack on the opening level gives a level",
    async (page) => {
        await open(page, "dungeon?seed=7&style=flat");
        await page.locator("#prefab-section summary").click();
        const packs = await page
            .locator("#pack option:enabled")
            .evaluateAll((all) => all.map(({ value }) => value));
        assert.deepEqual(
            packs.slice(1),
            catalog.packs.filter(({ world }) => !world).map(({ name }) => name),
        );
        // The packs of decor are many, and alike in this.
        const withPrefabs = catalog.packs.filter(({ prefabs }) => prefabs).map(({ name }) => name);
        for (const pack of [...withPrefabs, "underground", "catacombs"]) {
            await page.locator("#pack").selectOption(pack);
            await assertState(page, { pack });
            await assertDrawn(page);
            await page.goBack();
            await assertDrawn(page);
        }
    },
    SMALL,
);

pageTest(
    "an empty box and a repeated mistake are both explained, by numbered lines",
    async (page) => {
        await open(page, "dungeon?seed=7&style=flat");
        await page.locator("#prefab-section summary").click();
        await page.locator("#prefab").fill(" \n");
        await button(page, "Build").click();
        await assertText(page, "#prefab-problem", "empty");
        await assertState(page, { algo: undefined, prefab: undefined });

        await paste(page, "#####\n#.?.#\n#####", "fixed");
        assert.equal(await page.locator("#prefab-section .line-numbers").textContent(), "1\n2\n3");
        await button(page, "Dismiss").click();
        await button(page, "Build").click();
        await page.locator("#problem").waitFor();
        await button(page, "Reset to defaults").click();
        await assertState(page, { seed: "7", prefab: undefined, style: "flat" });
    },
    REFUSED,
);

pageTest(
    "flat pictures and text have the entities, and are named by seed and floor",
    async (page) => {
        const query = "seed=my/keep&floor=2&width=40&height=30&locks=1&monsters=3";
        const level = await daemon.json(`/dungeon?${query}`);
        const key = level.entities.find(({ type }) => type === "key");
        await open(page, `dungeon?${query}&style=flat`);
        await button(page, "Download").click();
        await assertText(page, "#downloads-list", "k key");
        await assertText(page, "#downloads-list", "No entities");
        const picture = decode(await download(page, "png", "rooms_my-keep_floor2"));
        const scale = picture.width / level.width;
        assert.ok(alike(colorAt(picture, (key.x + 0.5) * scale, (key.y + 0.5) * scale), rgbOf("#ffe94d")));
        const text = `${await download(page, "txt")}`;
        assert.equal(text.split("\n")[key.y][key.x], "k");
        assert.equal(text.match(/m/g).length, 3);
    },
    SMALL,
);

pageTest(
    "a pasted graph is drawn over its level, with each key in the colour of its lock",
    async (page) => {
        const names = ["<img class=injected>", "hall", "shop", "vault", "out"];
        const graph = {
            nodes: [
                { id: names[0] },
                { id: "hall" },
                { id: "shop", holds: "brass" },
                { id: "vault", holds: "iron" },
                { id: "out" },
            ],
            edges: [
                { from: names[0], to: "hall" },
                { from: "hall", to: "shop" },
                { from: "shop", to: names[0], one_way: true },
                { from: "hall", to: "vault", lock: "brass" },
                { from: "hall", to: "out", lock: "iron" },
            ],
        };
        const reply = await fetch(`${daemon.url}/dungeon`, {
            method: "POST",
            body: JSON.stringify({ algo: "graph", seed: 7, graph }),
        });
        const level = await reply.json();
        await open(page, "dungeon?seed=7&locks=3");
        await page.locator("#graph-section summary").click();
        await button(page, "Lay it out").click();
        await page.locator(".node", { hasText: "throne" }).waitFor();
        await page.locator("#graph").fill(JSON.stringify(graph));
        await button(page, "Lay it out").click();
        await eventually(async () => assert.deepEqual(await page.locator(".node").allTextContents(), names));
        assert.equal(await page.locator(".edge").count(), graph.edges.length);
        assert.equal(await page.locator(".arrow").count(), 1);

        const colors = new Set();
        for (const [role, things] of [
            ["key", level.entities],
            ["lock", level.doors],
        ]) {
            for (const thing of things.filter(({ key }) => key)) {
                const tag = page.locator(`.tag.${role}`, { hasText: thing.name });
                const [box, [x, y]] = [await tag.boundingBox(), await pointOf(page, level, thing)];
                assert.ok(
                    Math.hypot(box.x + box.width / 2 - x, box.y + box.height - y) < 16,
                    `${role} ${thing.name}`,
                );
                colors.add(`${thing.name}: ${await tag.evaluate(({ style }) => style.backgroundColor)}`);
            }
        }
        assert.equal(colors.size, 2);
        assert.equal(new Set([...colors].map((pair) => pair.split(": ")[1])).size, 2);

        await page.locator("#graph").fill(JSON.stringify({ ...graph, edges: graph.edges.slice(0, 4) }));
        await button(page, "Lay it out").click();
        await assertText(page, "#problem", '"out"');
        await page.locator("#algo").selectOption("cave");
        await assertState(page, { graph: undefined });
        await assertDrawn(page);
    },
    REFUSED,
);

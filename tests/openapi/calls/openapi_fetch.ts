/** Ordinary calls through openapi-typescript and openapi-fetch, with no casts. */
import assert from "node:assert/strict";
import { test } from "node:test";
import createClient from "openapi-fetch";
import type { paths } from "./schema";

const client = createClient<paths>({ baseUrl: process.env.SERVER });

test("a chunk has typed tiles and arrays", async () => {
    const { data } = await client.GET("/chunk/{x}/{y}", {
        params: { path: { x: 0, y: -1 }, query: { seed: "7", river_scale: 0.1 + 0.2, include: ["elevation", "province"] } },
    });
    assert.ok(data);
    const tiles: number[] = data.tiles;
    assert.equal(tiles.length, data.elevation?.length);
    assert.ok(data.provinces?.[0].realm.name);
});

test("each suffix has its own type", async () => {
    const { data: tiled } = await client.GET("/area.tmj", { params: { query: { width: 4, height: 3 } } });
    assert.equal(tiled?.type, "map");
    const { data: vtt } = await client.GET("/dungeon.dd2vtt", { params: { query: { width: 16, height: 16 } } });
    assert.ok(vtt?.image.length);
    const { response } = await client.GET("/dungeon", { params: { query: { format: "tmj" } } });
    assert.equal(response.status, 200);
});

test("a body needs only what it changes", async () => {
    const graph = { nodes: [{ id: "in" }, { id: "out" }], edges: [{ from: "in", to: "out" }] };
    const spawns = { monsters: [{ type: "rat", properties: { hp: 3 } }] };
    const { data } = await client.POST("/dungeon", { body: { algo: "graph", seed: 7, monsters: 2, graph, spawns } });
    assert.deepEqual(data?.rooms.map((room) => room.node), ["in", "out"]);
    assert.ok(data?.entities.some((entity) => entity.properties?.hp === 3));
});

test("a refusal is typed too", async () => {
    const { error } = await client.GET("/at", { params: { query: { preset: "nowhere" } } });
    assert.match(error?.detail ?? "", /^preset must be/);
});

/** Ordinary calls through the client that hey-api generates, with no casts. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { getCell, getChunk, getChunkPng, getPlaces, postDungeon } from "./hey";
import { client } from "./hey/client.gen";

client.setConfig({ baseUrl: process.env.SERVER });

test("a chunk comes as JSON or as a picture", async () => {
    const path = { x: 0, y: 0 };
    const { data } = await getChunk({ path, query: { include: ["autotile", "elevation"], river_scale: 1e-7 } });
    assert.equal(data?.tiles.length, data?.autotile?.length);
    assert.equal(data?.cities[0].id, (await getCell()).data?.city?.id);
    const { data: picture } = await getChunkPng({ path, query: { style: "relief" } });
    assert.equal(picture?.type, "image/png");
});

test("places can be searched, and a level posted", async () => {
    const { data } = await getPlaces({ query: { x: -5, y: -5, width: 10, height: 10, kind: "city" } });
    assert.equal(data?.places.length, 1);
    const { data: level } = await postDungeon({ body: { algo: "cave", width: 30 } });
    assert.equal(level?.width, 30);
});

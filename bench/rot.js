// node rot.js SECONDS GENERATOR WIDTH HEIGHT times one of rot.js's generators, and reports as bench_probe does.
import { readFileSync } from "node:fs";
import * as ROT from "rot-js";

const MAX_ROUNDS = 2000;
const CAVE_GENERATIONS = 4;

const [seconds, name] = [Number(process.argv[2]), process.argv[3]];
const [width, height] = process.argv.slice(4).map(Number);
const tiles = new Uint8Array(width * height);

/** @type {(x: number, y: number, value: number) => void} */
const store = (x, y, value) => {
    tiles[y * width + x] = value;
};

// Digger and Uniform stop short after a second unless they are told otherwise.
/** @type {Record<string, () => void>} */
const generators = {
    Digger: () => new ROT.Map.Digger(width, height, { timeLimit: Infinity }).create(store),
    Uniform: () => new ROT.Map.Uniform(width, height, { timeLimit: Infinity }).create(store),
    EllerMaze: () => new ROT.Map.EllerMaze(width, height).create(store),
    Cellular() {
        const cave = new ROT.Map.Cellular(width, height).randomize(0.5);
        for (let i = 0; i < CAVE_GENERATIONS; i++) cave.create();
        cave.connect(store, 0);
    },
};

// The main thread only: the compiler and the collector have threads of their own, which are not charged.
function cpuSeconds() {
    process.cpuUsage(); // Brings the kernel's count up to date.
    return Number(readFileSync("/proc/thread-self/schedstat", "ascii").split(" ")[0]) / 1e9;
}

/** @returns {number[]} Seconds, CPU seconds and cells. */
function round() {
    const cpu = cpuSeconds();
    const start = performance.now();
    generators[name]();
    const wall = (performance.now() - start) / 1000;
    return [wall, Math.min(wall, cpuSeconds() - cpu), tiles.length];
}

/** @returns {number[][]} At least one round. */
function repeat() {
    const rounds = [];
    const end = performance.now() + seconds * 1000;
    do rounds.push(round());
    while (rounds.length < MAX_ROUNDS && performance.now() < end);
    return rounds;
}

ROT.RNG.setSeed(Math.floor(Math.random() * 2 ** 32));
repeat(); // Warms up the compiler.
console.log(JSON.stringify({ rounds: repeat(), memory: 0 }));

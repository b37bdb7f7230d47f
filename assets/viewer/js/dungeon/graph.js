/** The box for a designer's own graph. */
import { change, readAddress } from "../address.js";
import { byId } from "../dom.js";
import { Editor } from "../editor.js";
import { algorithmOf, FOR_DRAWN_GRAPHS, switchTo } from "./algorithms.js";

/** @import {Catalog} from "../types.js" */

const EXAMPLE = `{"nodes": [
  {"id": "gate", "tags": ["start"]},
  {"id": "hall"},
  {"id": "yard"},
  {"id": "shop", "tags": ["shop"], "holds": "brass"},
  {"id": "throne", "tags": ["boss"]},
  {"id": "out", "tags": ["exit"]}],
 "edges": [
  {"from": "gate", "to": "hall"},
  {"from": "hall", "to": "yard"},
  {"from": "yard", "to": "shop"},
  {"from": "shop", "to": "gate", "one_way": true},
  {"from": "hall", "to": "throne", "lock": "brass"},
  {"from": "throne", "to": "out"}]}`;

export class GraphBox {
    #editor = new Editor("graph", EXAMPLE);

    /** @param {Catalog} catalog */
    constructor(catalog) {
        this.catalog = catalog;
        byId("graph-build").onclick = () => this.#build();
        byId("graph-drop").onclick = () => change({ graph: null });
    }

    #build() {
        const graph = this.#editor.take("Paste a graph into it first.");
        if (graph === null) return;
        const { state } = readAddress();
        const next = algorithmOf(this.catalog, new URLSearchParams({ algo: "graph" }));
        const current = algorithmOf(this.catalog, state);
        const changes = switchTo(next, current, state);
        for (const name of [...FOR_DRAWN_GRAPHS, "flow"]) changes[name] = null;
        // Vaults from another algorithm would become the only rooms.
        if (next !== current) changes.prefab = null;
        change({ ...changes, graph });
    }

    /** @param {URLSearchParams} state */
    show(state) {
        const graph = state.get("graph");
        byId("graph-badge").textContent = graph === null ? state.get("flow") : "pasted";
        byId("graph-drop").hidden = graph === null;
        this.#editor.show(graph);
    }
}

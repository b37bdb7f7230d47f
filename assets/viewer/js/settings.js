/** A form of many parameters, in groups that fold. */
import { change } from "./address.js";
import { make } from "./dom.js";
import { Field } from "./field.js";

/** @import {Param} from "./types.js" */

export class Settings {
    /** @type {{details: HTMLDetailsElement, badge: HTMLElement, fields: Field[]}[]} */
    #groups = [];
    #reset = make("button", { className: "quiet" }, "Reset");

    /**
     * @param {HTMLElement} container
     * @param {string} title
     * @param {string[]} groupTitles
     * @param {boolean} open Whether the groups start unfolded.
     */
    constructor(container, title, groupTitles, open) {
        this.scope = container.id;
        container.append(make("div", { className: "settings-title" }, make("h2", {}, title), this.#reset));
        for (const groupTitle of groupTitles) {
            const badge = make("span", { className: "badge" });
            const details = make("details", { open }, make("summary", {}, groupTitle, badge), make("div"));
            this.#groups.push({ details, badge, fields: [] });
            container.append(details);
        }
        this.#reset.onclick = () => {
            const fields = this.#groups.flatMap((group) => group.fields);
            change(Object.fromEntries(fields.map((field) => [field.param.name, null])));
        };
    }

    /** @param {Param[][]} groups A list for each of the titles. */
    setParams(groups) {
        this.#groups.forEach((group, index) => {
            group.fields = groups[index].map((param) => new Field(param, this.scope));
            group.details.lastElementChild?.replaceChildren(...group.fields.map((field) => field.element));
            group.details.hidden = group.fields.length === 0;
        });
    }

    /**
     * @param {URLSearchParams} state
     * @param {Record<string, number | boolean>} inUse These take the place of the defaults.
     * @param {string[]} [idle] Parameters that do not apply to this map.
     */
    show(state, inUse, idle = []) {
        this.#reset.hidden = true;
        for (const { badge, fields } of this.#groups) {
            for (const field of fields) {
                const { name, default: fallback } = field.param;
                field.show(state.get(name), String(inUse[name] ?? fallback));
                field.element.hidden = idle.includes(name);
            }
            const changed = fields.filter((field) => state.has(field.param.name)).length;
            badge.textContent = changed ? `${changed} changed` : "";
            if (changed) this.#reset.hidden = false;
        }
    }
}

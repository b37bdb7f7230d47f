#!/usr/bin/env python3
"""Rewrites the generated parts of openapi.yaml from the program's parameter tables.

Each part lies between a line `# generated: NAME` and a line `# end of generated`.
"""
import argparse
import difflib
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SPECIFICATION = ROOT / "openapi.yaml"
PART = re.compile(r"^( *)# generated: (.*?)\n.*?^ *# end of generated\n", re.MULTILINE | re.DOTALL)
INT32 = range(-(2**31), 2**31)
CONFIGURABLE_CHOICES = ("kind", "preset", "pack")
CHUNK_REPLIES = {200: "WorldFile", 304: "NotModified", 400: "Invalid", 409: "WrongVersion", 503: "Busy"}
# These share a media type with the map's own JSON, so only the paths with a suffix describe them.
OTHER_JSON = ("tmj", "dd2vtt")

Json = dict[str, Any]


def schema_of(param: Json, with_default: bool = True) -> Json:
    kind = param["type"]
    if kind == "set":
        return {"type": "array", "items": {"type": "string", "enum": param["choices"]}}
    schema: Json = {"type": "string" if kind in ("choice", "text") else kind}
    if kind == "choice":
        schema["examples" if param["name"] in CONFIGURABLE_CHOICES else "enum"] = param["choices"]
    if kind == "integer" and (param["min"] not in INT32 or param["max"] not in INT32):
        schema["format"] = "int64"
    if param["min"] is not None:
        schema |= {"minimum": param["min"], "maximum": param["max"]}
    if with_default and param["default"] is not None:
        schema["default"] = param["default"]
    return schema


def parameter(
    name: str, description: str, schema: Json, place: str = "query", required: bool = False
) -> Json:
    entry: Json = {"name": name, "in": place}
    if required:
        entry["required"] = True
    if schema.get("type") == "array":
        entry["explode"] = False
    return entry | {"description": description, "schema": schema}


def world_parameters(tables: Json) -> list[Json]:
    """No setting has a `default`: a client that sent it would override the preset."""
    parameters = []
    for param in tables["world"]["params"]:
        name = param["name"]
        values = ", ".join(f"{p['name']} {json.dumps(p['values'][name])}" for p in tables["world"]["presets"])
        parameters.append(parameter(name, f"{param['help']} Presets: {values}.", schema_of(param, False)))
    return parameters


def dungeon_parameters(tables: Json) -> list[Json]:
    """A name can mean something else, with another range, in each algorithm."""
    meanings: dict[str, list[tuple[Json, list[str]]]] = {}
    for algorithm in tables["algorithms"]:
        for param in algorithm["params"]:
            known = meanings.setdefault(param["name"], [])
            if not any(param == other for other, _ in known):
                known.append((param, []))
            next(users for other, users in known if other == param).append(algorithm["name"])
    parameters = []
    for name, known in meanings.items():
        description = " ".join(
            f"For {', '.join(users)}: {param['help']} Default {json.dumps(param['default'])}."
            for param, users in known
        )
        schemas = list({json.dumps(s): s for s in (schema_of(param, False) for param, _ in known)}.values())
        parameters.append(
            parameter(name, description, schemas[0] if len(schemas) == 1 else {"anyOf": schemas})
        )
    return parameters


def route_parameters(tables: Json, name: str, suffix: bool) -> list[Json]:
    route = next(route for route in tables["routes"] if route["name"] == name)
    formats = [f["name"] for f in tables["formats"] if name == "dungeon" or not f["dungeons_only"]]
    formats = [f for f in formats if suffix or f not in OTHER_JSON]
    parameters = []
    for param in route["params"]:
        description, schema = param["help"], schema_of(param)
        in_path = "{" + param["name"] + "}" in route["path"]
        if param["name"] == "format":
            schema, in_path = {"type": "string", "enum": formats}, suffix
            description = "The format." if suffix else description
        required = in_path or param["name"] in route["required"]
        parameters.append(
            parameter(param["name"], description, schema, "path" if in_path else "query", required)
        )
    return parameters


def properties_of(params: list[Json]) -> Json:
    return {param["name"]: schema_of(param) | {"description": param["help"]} for param in params}


def shared_body_properties(tables: Json) -> Json:
    """The seed and the pack take more types in JSON than in a URL, so the file describes those itself.

    It describes the format by the suffix.
    """
    route = next(route for route in tables["routes"] if route["name"] == "dungeon")
    return properties_of(
        [param for param in route["params"] if param["name"] not in ("seed", "pack", "format")]
    )


def algorithm_bodies(tables: Json) -> list[Json]:
    bodies = []
    for index, algorithm in enumerate(tables["algorithms"]):
        body: Json = {"title": algorithm["name"], "description": algorithm["summary"], "type": "object"}
        if index > 0:
            body["required"] = ["algo"]
        body["properties"] = {"algo": {"const": algorithm["name"]}} | properties_of(algorithm["params"])
        bodies.append(body)
    return bodies


def chunk_suffix_lines(tables: Json) -> list[str]:
    return [
        line
        for suffix in (f["name"] for f in tables["formats"] if not f["dungeons_only"])
        for line in (
            f"/chunk/{{x}}/{{y}}.{suffix}:",
            "  parameters: *worldSettings",
            "  get:",
            f"    operationId: getChunk{suffix.title()}",
            "    tags: [world]",
            f"    summary: A chunk as .{suffix}",
            "    parameters: *chunkParameters",
            "    responses:",
            *(
                f'      "{code}": {{$ref: "#/components/responses/{name}"}}'
                for code, name in CHUNK_REPLIES.items()
            ),
        )
    ]


def generate(tables: Json, name: str) -> list[str]:
    match name.split():
        case ["world", "settings"]:
            return yaml_lines(world_parameters(tables))
        case ["algorithm", "parameters"]:
            return yaml_lines(dungeon_parameters(tables))
        case ["shared", "properties"]:
            return yaml_lines(shared_body_properties(tables))
        case ["algorithm", "bodies"]:
            return yaml_lines(algorithm_bodies(tables))
        case ["chunk", "suffixes"]:
            return chunk_suffix_lines(tables)
        case ["route", route, *rest]:
            return yaml_lines(route_parameters(tables, route, suffix=rest == ["with", "suffix"]))
    sys.exit(f"{SPECIFICATION.name}: no such generated part: {name}")


def yaml_lines(value: Json | list[Json]) -> list[str]:
    """JSON is YAML, so only lists of objects and `properties` need spreading over lines."""
    if isinstance(value, list):
        return [("  " if i else "- ") + line for item in value for i, line in enumerate(yaml_lines(item))]
    lines = []
    for key, member in value.items():
        if key == "properties":
            lines += [f"{key}:", *("  " + line for line in yaml_lines(member))]
        else:
            lines.append(f"{key}: {json.dumps(member, ensure_ascii=False)}")
    return lines


def regenerate(text: str, tables: Json) -> str:
    def rewrite(part: re.Match[str]) -> str:
        indent, name = part.groups()
        lines = [f"# generated: {name}", *generate(tables, name), "# end of generated"]
        return "".join(f"{indent}{line}\n" for line in lines)

    for route in tables["routes"]:
        if f"\n  {route['path']}:\n" not in text:
            sys.exit(f"{SPECIFICATION.name}: the route {route['path']} is not described")
    for reply in tables["formats"]:
        if f" {reply['media_type'].split(';')[0]}:" not in text:
            sys.exit(f"{SPECIFICATION.name}: no reply has the media type {reply['media_type']}")
    return PART.sub(rewrite, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if the file is stale")
    parser.add_argument("--program", help="the mapgen to ask; without it, build/mapgen is built and asked")
    options = parser.parse_args()
    if not options.program:
        subprocess.run(["cmake", "--build", ROOT / "build", "--target", "mapgen"], check=True)
    program = options.program or ROOT / "build/mapgen"
    # An empty environment keeps out the presets and packs that MAPGEN_* variables would add.
    environment: dict[str, str] = {}
    tables = json.loads(subprocess.check_output([program, "get", "/algorithms"], env=environment))

    old = SPECIFICATION.read_text(encoding="utf-8")
    new = regenerate(old, tables)
    if new != old and options.check:
        sys.stdout.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True), n=1))
        sys.exit(f"{SPECIFICATION.name} is stale: run scripts/openapi.py")
    if new != old:
        SPECIFICATION.write_text(new, encoding="utf-8")


if __name__ == "__main__":
    main()

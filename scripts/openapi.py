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
# The replies, but for 200, of each operation that takes a suffix.
REFUSALS = {400: "Invalid", 409: "WrongVersion", 413: "TooLarge", 503: "Busy"}
GET_REPLIES = REFUSALS | {304: "NotModified"}
POST_REPLIES = REFUSALS | {408: "Timeout"}
LEVEL_REPLIES = {422: "Impossible"}
# The parameters that only some formats take.
FORMATS_TAKING = {
    "format": (),
    "include": ("json", "bin"),
    "style": ("png",),
    "scale": ("png",),
    "zoom": ("png",),
}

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


def formats_of(tables: Json, route: str) -> list[str]:
    return [f["name"] for f in tables["formats"] if route == "dungeon" or not f["dungeons_only"]]


def route_parameters(tables: Json, name: str, suffix: str = "") -> list[Json]:
    route = next(route for route in tables["routes"] if route["name"] == name)
    parameters = []
    for param in route["params"]:
        if suffix and suffix not in FORMATS_TAKING.get(param["name"], [suffix]):
            continue
        schema = schema_of(param)
        if param["name"] == "format" and name in ("chunk", "area", "dungeon"):
            schema = {"type": "string", "enum": formats_of(tables, name)}
        in_path = "{" + param["name"] + "}" in route["path"]
        required = in_path or param["name"] in route["required"]
        parameters.append(
            parameter(param["name"], param["help"], schema, "path" if in_path else "query", required)
        )
    return parameters


def properties_of(params: list[Json]) -> Json:
    """A default stands in the description, since client generators make a member that has one required."""

    def describe(param: Json) -> str:
        default = "" if param["default"] in (None, "") else f" Default {json.dumps(param['default'])}."
        return f"{param['help']}{default}"

    return {param["name"]: schema_of(param, False) | {"description": describe(param)} for param in params}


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


def operation_lines(method: str, route: str, suffix: str, parameters: list[str]) -> list[str]:
    is_level = route == "dungeon"
    reply = ("DungeonMap" if is_level else "WorldMap") if suffix == "json" else suffix.title()
    replies = (POST_REPLIES if method == "post" else GET_REPLIES) | (LEVEL_REPLIES if is_level else {})
    return [
        f"{method}:",
        f"  operationId: {method}{route.title()}{suffix.title()}",
        f"  tags: [{'dungeons' if is_level else 'world'}]",
        f"  summary: The same as .{suffix}",
        *indented(parameters),
        *(['  requestBody: {$ref: "#/components/requestBodies/Dungeon"}'] if method == "post" else []),
        "  responses:",
        *(
            f'    "{code}": {{$ref: "#/components/responses/{name}"}}'
            for code, name in sorted((replies | {200: reply}).items())
        ),
    ]


def suffix_lines(tables: Json, name: str) -> list[str]:
    """A path for each suffix, so that each has one type of reply. Equal parameter lists share an anchor."""
    path = next(route["path"] for route in tables["routes"] if route["name"] == name)
    anchors: dict[str, str] = {}

    def parameter_lines(suffix: str) -> list[str]:
        parameters = route_parameters(tables, name, suffix)
        if anchor := anchors.get(json.dumps(parameters)):
            return [f"parameters: *{anchor}"]
        anchor = anchors[json.dumps(parameters)] = f"{name}{suffix.title()}Parameters"
        return [f"parameters: &{anchor}", *indented(yaml_lines(parameters))]

    lines = []
    for suffix in formats_of(tables, name):
        lines += [
            f"{path}.{suffix}:",
            f"  parameters: *{'algorithmParameters' if name == 'dungeon' else 'worldSettings'}",
        ]
        for method in ("get", "post") if name == "dungeon" else ("get",):
            lines += indented(operation_lines(method, name, suffix, parameter_lines(suffix)))
    return lines


def indented(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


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
        case [route, "suffixes"]:
            return suffix_lines(tables, route)
        case ["route", route]:
            return yaml_lines(route_parameters(tables, route))
    sys.exit(f"{SPECIFICATION.name}: no such generated part: {name}")


def yaml_lines(value: Json | list[Json]) -> list[str]:
    """JSON is YAML, so only lists of objects and `properties` need spreading over lines."""
    if isinstance(value, list):
        return [("  " if i else "- ") + line for item in value for i, line in enumerate(yaml_lines(item))]
    lines = []
    for key, member in value.items():
        if key == "properties":
            lines += [f"{key}:", *indented(yaml_lines(member))]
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
        if reply["name"] != "json" and f"\n    {reply['name'].title()}:\n" not in text:
            sys.exit(f"{SPECIFICATION.name}: the format {reply['name']} has no reply")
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

"""A saved map that comes from a built-in pack stays as it was, since its version names only the pack.

saved-maps/ has a file for each generation from 2, with the version and a digest of the reply to each URL.
Never edit one. With the argument `print`, this prints the file for the newest generation."""
import hashlib
import json
import subprocess
import sys
import unittest

from program import PROGRAM, ROOT

SAVED = ROOT / "tests/shell/saved-maps"
PACKS = ROOT / "assets/packs"
WORLDS = {"fantasy": "preset=realms&seed=2", "modern": "preset=continents&seed=2"}
FLOORS = 3
# Links and looks may change, and a later release may add members.
FREE = {"color", "dungeon", "glyph", "interior", "joins", "next", "radius"}


def ask(target):
    return json.loads(subprocess.run([PROGRAM, "get", target], stdout=subprocess.PIPE, check=True).stdout)


def members_of(value):
    if isinstance(value, dict):
        return {name for key, inner in value.items() if key not in FREE for name in {key, *members_of(inner)}}
    is_nested = isinstance(value, list) and value and isinstance(value[0], dict)
    return set().union(*map(members_of, value)) if is_nested else set()


def only(value, members):
    if isinstance(value, dict):
        return {key: only(inner, members) for key, inner in value.items() if key in members}
    return [only(inner, members) for inner in value] if members_of(value) else value


def digest(reply, members):
    return hashlib.sha256(json.dumps(only(reply, members), sort_keys=True).encode()).hexdigest()[:16]


def nearest_of_each(pack, section):
    """Some are rare, so it tries further seeds."""
    path = PACKS / pack / f"{section}.json"
    for entry in json.loads(path.read_text()) if path.exists() else []:
        if entry.get("remove") or "listed_as" in entry:
            continue
        for more in ("", *range(20)):
            world = f"{WORLDS[pack]}{more}"
            if found := ask(f"/nearest?{world}&kind={entry['kind']}")["places"]:
                yield world, found[0]
                break
        else:
            raise LookupError(f"no world has a {entry['kind']}")


def floors_from(target):
    for _ in range(FLOORS):
        if target:
            yield target
            target = ask(target).get("next")


def samples():
    for pack, world in WORLDS.items():
        yield f"/area?{world}&x=-900&y=300&width=400&height=400&include=province"
        yield f"/places?{world}&x=-1500&y=-1500&width=3000&height=3000&kind=all"
        yield f"/roads?{world}&x=-300&y=-300&width=600&height=600"
        for _, site in nearest_of_each(pack, "sites"):
            yield from floors_from(site["dungeon"])
        for world, box in nearest_of_each(pack, "buildings"):
            yield (cell := f"/at?{world}&x={box['x']}&y={box['y']}")
            yield from floors_from(ask(cell).get("building", {}).get("interior"))
        for world, box in nearest_of_each(pack, "landmarks"):
            yield f"/area?{world}&" + "&".join(f"{key}={box[key]}" for key in ("x", "y", "width", "height"))
    for flow in json.loads((PACKS / "citadel/graphs.json").read_text()):
        yield f"/dungeon?algo=graph&flow={flow}&seed=2"


def print_file():
    replies = {target: ask(target) for target in samples()}
    members = set().union(*map(members_of, replies.values()))
    rows = [
        f"  {json.dumps(target)}: {json.dumps([reply['version'], digest(reply, members)])}"
        for target, reply in replies.items()
    ]
    print(f'{{"members": {json.dumps(sorted(members))},\n "maps": {{', ",\n".join(rows), " }}", sep="\n")


class SavedMaps(unittest.TestCase):
    def test_every_generation_gives_what_it_gave(self):
        for generation in range(2, ask("/algorithms")["generation"] + 1):
            saved = json.loads((SAVED / f"generation-{generation}.json").read_text())
            for target, (version, expected) in saved["maps"].items():
                with self.subTest(target):
                    reply = ask(f"{target}&version={version}")
                    self.assertEqual(digest(reply, set(saved["members"])), expected)


if __name__ == "__main__":
    print_file() if sys.argv[1:] == ["print"] else unittest.main()

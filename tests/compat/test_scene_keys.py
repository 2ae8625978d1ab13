"""Released scene versions are frozen: keys keep their ranges and defaults, and species their values."""
import copy
import json

from shell import ROOT, ShellTest

RELEASE = ROOT / "fixtures/stored/1.1"
STORED_SCHEMA = json.loads((RELEASE / "scene.schema.json").read_text())


def as_set(value):
    return set(value if isinstance(value, list) else [value])


# Each tells whether today's value of a schema's keyword keeps what the stored value promised.
KEEPS = {**dict.fromkeys(["default", "const"], lambda old, new: new == old),
         "required": lambda old, new: set(new or []) <= set(old),
         **dict.fromkeys(["type", "enum"], lambda old, new: as_set(old) <= as_set(new)),
         **dict.fromkeys(["minimum", "minItems", "minLength"], lambda old, new: new is None or new <= old),
         **dict.fromkeys(["maximum", "maxItems", "maxLength"], lambda old, new: new is None or new >= old)}


def breaks(then, now, path="scene"):
    """Yields each key that today's schema has lost, narrowed, or given another default."""
    for key, schema in then.get("properties", {}).items():
        if key in now.get("properties", {}):
            yield from breaks(schema, now["properties"][key], f"{path}.{key}")
        else:
            yield f"{path}.{key} is gone"
    for keyword in "items", "additionalProperties":
        if isinstance(then.get(keyword), dict):
            yield from breaks(then[keyword], now.get(keyword) or {}, path)
    for form in then.get("anyOf", []):
        if all(any(breaks(form, other)) for other in now.get("anyOf", [now])):
            yield f"{path} has lost a form"
    for keyword, keeps in KEEPS.items():
        if keyword in then and not keeps(then[keyword], now.get(keyword)):
            yield f"{path}: {keyword} was {then[keyword]} and is now {now.get(keyword)}"


class SceneKeys(ShellTest):
    def test_every_released_key_keeps_its_range_and_its_default(self):
        self.assertEqual(list(breaks(STORED_SCHEMA, json.loads(self.sward("schema").stdout))), [])

    def test_the_comparison_finds_a_lost_key_a_narrower_range_and_another_default(self):
        edited = copy.deepcopy(STORED_SCHEMA)
        keys = edited["properties"]
        keys["rate"]["maximum"] = 240
        keys["duration"].update(maximum=1e12, default=5)
        del keys["lakes"]["items"]["properties"]["user"]
        self.assertEqual(list(breaks(STORED_SCHEMA, edited)), ["scene.rate: maximum was 1000 and is now 240",
                                                               "scene.duration: default was 10 and is now 5",
                                                               "scene.lakes.user is gone"])

    def test_the_built_in_species_of_version_2_act_as_they_do_written_out(self):
        scene = RELEASE / "species.json"
        written_out, built_in = self.summary(scene), self.summary(scene, "--set", "species={}")
        self.assertEqual(built_in["plants"], 8)
        for name in "hash", "state_hash":
            self.assertEqual(built_in[name], written_out[name])

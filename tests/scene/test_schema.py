"""The schema command, checked with the jsonschema package."""
import copy
import json

import jsonschema
from shell import ROOT, ShellTest

SCENES = [*(trace.with_suffix(".json") for trace in ROOT.glob("fixtures/**/*.trace")), *ROOT.glob("docs/pictures/*.json")]


def objects_in(value, key=None):
    """Yields every non-empty object in a JSON value, except `species` and `mix`, whose keys the user chooses."""
    if isinstance(value, dict) and key not in ("species", "mix") and value:
        yield value
    for inner_key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from objects_in(inner, inner_key)


def keys_of(schema, kind, prefix=""):
    """Yields the path and the schema of every value in a mesh of one type."""
    for key, inner in schema["properties"].items():
        if key in ("comment", "type", "preset") or kind not in inner.get("x-applies-to", {"type": [kind]})["type"]:
            continue
        yield from keys_of(inner, kind, f"{prefix}{key}.") if "properties" in inner else [(prefix + key, inner)]


class Schema(ShellTest):
    def setUp(self):
        super().setUp()
        schema = json.loads(self.sward("schema").stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        self.validator = jsonschema.Draft7Validator(schema)
        self.species = schema["properties"]["species"]["additionalProperties"]["properties"]

    def test_every_fixture_is_valid_and_no_misspelling_of_it(self):
        self.assertGreater(len(SCENES), 10)
        for path in SCENES:
            scene = json.loads(path.read_text())
            self.validator.validate(scene)
            for index in range(len(list(objects_in(scene)))):
                misspelt = copy.deepcopy(scene)
                place = list(objects_in(misspelt))[index]
                key, value = place.popitem()
                place[key + "e"] = value
                self.assertFalse(self.validator.is_valid(misspelt), f"{path.name}: {key}")

    def test_it_agrees_with_check_on_types_and_ranges(self):
        for scene, is_valid in [
            ({"wind": {"speed": [1, 2], "roughness": 0}, "seed": "18446744073709551615", "$schema": "s"}, True),
            ({"expect": [{"metric": "burnt", "min": 0}], "comment": 5}, True),
            ({"rate": 0}, False), ({"rate": 1.5}, False), ({"wind": {"speed": [1, 2, 3]}}, False), ({"wind": {"roughness": 1e-9}}, False),
            ({"bodies": [{"position": [0, 0]}]}, False), ({"probes": [{"position": [0]}]}, False), ({"plants": {}}, False),
        ]:
            self.assertEqual(self.validator.is_valid(scene), is_valid, scene)
            result = self.sward("check", self.write("s.json", scene), status=0 if is_valid else 2)
            if not is_valid:
                self.assertRegex(result.stderr, rf"^s.json:1:\d+: {next(iter(scene))}\b")

    def test_it_gives_the_keys_and_units_that_each_type_of_plant_lists(self):
        for kind in self.species["mesh"]["properties"]["type"]["enum"]:
            listed = json.loads(self.sward("plant", kind, "--list", "--json").stdout)
            keys = dict(keys_of(self.species["mesh"], kind))
            self.assertEqual(list(keys), list(listed))
            for key, schema in keys.items():
                if schema.get("type") in ("number", "array"):
                    self.assertRegex(listed[key]["range"], rf"\d ?{schema.get('x-unit', '')}$")

    def test_its_examples_are_the_presets_and_the_built_in_species(self):
        presets, bases = self.species["mesh"]["properties"]["preset"]["examples"], self.species["base"]["examples"]
        self.assertIn("conifer", presets)
        self.assertIn("grass_small", bases)
        species = {f"like {name}": {"base": name} for name in bases} | {f"as {name}": {"mesh": {"preset": name}} for name in presets}
        self.sward("check", self.write("s.json", {"species": species}))

    def test_the_keys_of_a_species_that_it_calls_show_only_leave_the_state_hash_alone(self):
        def state_hash(**keys):
            scene = {"species": {"reed": keys}, "wind": {"speed": 5}, "plants": [{"species": "reed", "count": 3}]}
            return json.loads(self.sward("run", self.write("s.json", scene), "--frames", "2", "--json").stdout)["state_hash"]

        show = {key: 0.25 for key, schema in self.species.items() if schema.get("x-show-only") and schema["type"] == "number"}
        self.assertIn("damping", show)
        self.assertEqual(state_hash(**show), state_hash())
        self.assertNotEqual(state_hash(burn_time=0.25), state_hash())

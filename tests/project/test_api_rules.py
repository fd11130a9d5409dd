"""The hand-written rules of scripts/api are checked against the declarations that they describe."""

import json
import unittest

from api.model import API_JSON, ApiError, Entry, by_name, typed_items
from api.pointer_rules import POINTER_RULES, copied_out, created, rule
from api.rules import add_rules
from api.value_rules import VALUE_RULES


def without_pointer_rules() -> Entry:
    api: Entry = json.loads(API_JSON.read_text("utf-8"))
    for _, _, item in typed_items(api):
        item.pop("pointer", None)
    return api


class Rules(unittest.TestCase):
    def test_the_rules_fit(self) -> None:
        add_rules(without_pointer_rules())

    def test_a_pointer_with_no_rule_is_refused(self) -> None:
        api = without_pointer_rules()
        pointer = {"name": "lift", "type": "float", "pointers": 1}
        by_name(api["structs"])["ed3_wing_def"]["fields"].append(pointer)
        by_name(api["functions"])["ed2_world_step"]["parameters"].append(pointer)
        with self.assertRaisesRegex(ApiError, "ed3_wing_def.lift is a pointer with no rule.*\ned2_world_step.lift is"):
            add_rules(api)

    def test_a_wrong_pointer_rule_is_refused(self) -> None:
        for wrong, pattern, message in [
            (rule("value", "in"), "body_hop.height", "body_hop.height has no use"),
            (rule("array", "in", length="number"), "hull_create.points", "names number"),
            (rule("array", "out", length="grid.rows"), "ed2_water_fill_grid.vertices", "names grid.rows"),
            (rule("array", "in"), "hull_create.points", "must have a length"),
            (rule("array", "out", length="count"), "hull_create.points", "is const"),
            (rule("value", "in"), "world_compare.difference", "is not const"),
            (rule("value", "in"), "world_step.world", "not of the kind value"),
            (rule("text", "in"), "world_pick.camera", "not of the kind text"),
            (rule("text", "out"), "version.return", "needs an owner"),
            (rule("value", "out", only_if_true=True), "world_compare.difference", "returns no bool"),
            (copied_out("count"), "waves_from_wind.waves", "returns no count"),
            (created("hull_destroy"), "hull_create.return", "ed2_hull_destroy, which does not exist"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ApiError, message):
                add_rules(without_pointer_rules(), [(wrong, pattern), *POINTER_RULES])

    def test_a_wrong_value_rule_is_refused(self) -> None:
        for wrong, pattern, message in [
            ({"meaning": "layers"}, "layer_matrix.layers", "has no use"),
            ({"meaning": "layers"}, "body_def.drag", "is no uint64_t"),
            ({"enum": "ed_hop_flag"}, "filter.group", "does not exist"),
            ({"enabled_by": "has_phase"}, "wave.phase", "names has_phase"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ApiError, message):
                add_rules(without_pointer_rules(), value_rows=[*VALUE_RULES, (wrong, pattern)])

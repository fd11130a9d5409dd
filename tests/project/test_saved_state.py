"""Every field of the world's state is in a save, or is known not to need to be."""

import re
import unittest
from collections.abc import Iterator

from sources import Sources, read_sources

# Each struct that holds state, and its fields. A plain one is passed in src/save. One in brackets is not: it follows
# from the others, only holds what is listed elsewhere, lasts only within a step, or is the host's wiring.
STATE = """
edn_world: settings bodies shapes pairs joints pending play [events move_events scratch solver state scratch_arrays heap
    identity simd job_system profiler tree_kernels diagnostic diagnostic_context contact_hook contact_hook_context
    plugins load_sources plugin_count asset_lists asset_list_count loans has_batch]
world_settings: step_count id sub_steps gravity bounce_threshold sleep_speed allow_sleep mix_priority
    [trigger_count conveyor_count least_radius]
pool: slots [state]
pool_slot: generation next_free
graph: pool links [ends lists]
link: body kind color flags

body_store: pool places previous dynamics watches infos awake moves [responses colors kinematic texts]
body_place: center rotation reach
body_dynamics: velocity force
twist: linear angular
body_watch: user_data still_time trend box_slack inner_radius extent strain enabled allow_sleep continuous type
    [next_in_flood passes_through]
strain: stress loads haste
body_info: center own_center mass inertia has_own_center has_own_mass has_own_inertia locks drag angular_drag
    gravity_scale [move labels shapes]
body_move: body has_position has_rotation target

shape_store: pool forms proxies infos unpaired [siblings assets palettes trees]
shape_form: body calls_hook [geometry local margin tolerance is_turned is_one_way conveys bounces is_continuous
    has_siblings]
shape_proxy: paired body response filter box [tree]
shape_info: user_data geometry transform density material [extent]
edn_geometry: type radius height size scale hull mesh [reserved]
edn_mesh: vertices indices vertex_count facet_count dropped_count open_count flaw materials runs run_count is_solid
    is_level_only hull mass piece_settings [shared fingerprint marks folds order tree kernels path bounds
    is_convex concave is_height_field]
key_run: facet key
mass_shape: volume centroid inertia
piece_settings: max_pieces tolerance
ed_material: static_friction dynamic_friction restitution friction_mix restitution_mix surface_velocity one_way
    rolling_resistance [reserved]
ed_filter: belongs_to collides_with group

pair_store: graph shapes poses caches contact_indices [contact_pool spare_contacts spare_count active]
pair_shapes: shape next key
pair_pose: position allowance rotation rotation_a
contact: surface points forces features drift rolling point_count rolling_torque
contact_surface: normal margin static_friction dynamic_friction restitution touching
contact_point: anchor separation
contact_forces: normal friction step_impulse
collide_cache: words

joint_store: graph records infos active [axes spare_axes watched]
joint_info: user_data anchors break_force break_torque type collide_connected [kind]
joint: frames cache reaction world_transform [setup]
joint_frames: rotations [arms]
joint_cache: forces angle
joint_axis: settings cache axis is_default_limit [next]
axis_settings: min max limit_stiffness limit_damping motor_speed motor_force stiffness damping target target_speed
    spring_force accelerates
axis_cache: forces position

event_lists: collisions triggers joints
edn_collider: body shape body_user_data shape_user_data child [reserved]
edn_collision_event: type contact
edn_contact: a b point normal [impulse reserved]
edn_trigger_event: type overlap
edn_overlap: trigger visitor [reserved]
edn_joint_event: type joint body_a body_b joint_user_data body_a_user_data body_b_user_data point force torque
    [reserved]

play: boomerangs fields air tile_maps grabs characters floating [explosions]
boomerangs: flights [events]
flight: body thrower phase out time return_speed patience nearest last_distance solid_layers disable_when_caught report
    [obstacle is_arriving thrower_shift]
way_out: direction curve speed deceleration pulse pulse_interval range turn_speed duration
edn_boomerang_event: type boomerang thrower boomerang_user_data thrower_user_data position [other reserved]
fields: list [world of_shape visits]
field: shape def [carry]
edn_field_def: mode push pull center core_radius falloff drag angular_drag [header]
grabs: pool list [world]
grab: target body anchor force frequency damping_ratio max_acceleration drag [first_row]
characters: list [of_body world floating]
character: def body shape wish carry own shown position is_grounded is_crouching is_swimming is_squeezed wants_to_crouch
    is_wedged is_leaping drop_time stamp ground water water_depth hit_count hits
    [skin least_up is_active spin ground_turn]
edn_character_def: radius height crouch_height slope_limit step_height snap_distance acceleration air_acceleration mass
    push_force swim_depth filter [header]
footing: collider point normal belt is_one_way
edn_character_hit: collider point normal speed [reserved]

floating: waters floaters wettings immersions stays ended [events visits bodies unfitted crossed afloat]
waters: pool list time [waves order kernels]
water: def rotation gravity [sea]
edn_water_def: position size heading density flow drag filter waves wave_count user_data [header]
edn_wave: amplitude wavelength direction phase steepness speed has_speed [reserved]
floaters: floats [list fittings parts shells]
edn_floats_def: mesh points point_count stiffness along_body_up water_drag water_angular_drag [header]
wetting: plane displaced waterline allowance added_mass exposure was_followed
immersion: center volume fraction [crossing_speed]
edn_water_event: type water body water_user_data body_user_data point [speed reserved]

air: weather graph wings [world unused]
weather: wind density
wing: transform span chord camber_lift lift_slope base_drag induced_drag stall_angle [stall_sines]
tile_maps: pool maps palettes blocks shapes [unused]
tile_map: body grid shape [first_chunk]
tile_grid: columns rows tile_size [facings]
chunk_shapes: of_layer
edn_shape_def: geometry offset rotation density material filter response calls_hook user_data [header]
"""

# These are passed whole, and cannot grow.
VALUES = re.compile(r"edn_(vec|point|rot|inertia|pose|transform|body|shape|joint|water|hull)|aabb|plane|asset")


def plain_name(name: str) -> str:
    return re.sub(r"^ed[23]_", "edn_", name).removesuffix("_t")


def read_structs(sources: Sources) -> dict[str, dict[str, str]]:
    """The type of each field of each struct in the headers. Those of the two dimensions are merged."""
    structs: dict[str, dict[str, str]] = {}
    for path, code in sources.items():
        for name, body in re.findall(r"^(?:typedef )?struct (\w+) \{(.*?)^\}", code, re.MULTILINE | re.DOTALL):
            body = re.sub(r"//.*|alignas\(\w+\)|\[.*?\]|\b(const|struct|\w*ARRAY|_Atomic)\b", " ", body)
            for declaration in re.sub(r"\{[^}]*\}", "inner", body).split(";")[:-1] if path.endswith(".h") else []:
                kind, *fields = re.findall(r"\w+", declaration)
                structs.setdefault(plain_name(name), {}).update(dict.fromkeys(fields, plain_name(kind)))
    return structs


def problems(sources: Sources) -> Iterator[str]:
    structs = read_structs(sources)
    saving = "".join(code for path, code in sources.items() if path.startswith("src/save/"))
    used = set(re.findall(r"[.>](\w+)", saving))
    table = {name: text.partition("[") for name, text in re.findall(r"(\w+):(.*(?:\n .*)*)", STATE)}
    for name, (saved, _, others) in table.items():
        fields = structs.get(name, {})
        listed = {*saved.split(), *others.rstrip("]").split()}
        for field in sorted(fields.keys() - listed):
            yield f"{name}.{field} is new: pass it in src/save if it is state, and list it in this test"
        for field in sorted(listed - fields.keys()):
            yield f"{name}.{field} has gone, but earlier saves still have to load"
        for field in saved.split():
            kind = fields.get(field, "")
            if field not in used:
                yield f"{name}.{field} is nowhere in src/save"
            if kind in structs and kind not in table and not VALUES.fullmatch(kind):
                yield f"{name}.{field} is a {kind}, whose fields are not listed in this test"


class SavedState(unittest.TestCase):
    sources = read_sources("include", "src")

    def test_no_state_is_forgotten(self) -> None:
        self.assertEqual(list(problems(self.sources)), [])

    def test_each_omission_is_found(self) -> None:
        edits = [
            ("src/world/world.h", "bool enabled,", "bool is_hot, enabled,", "body_watch.is_hot is new"),
            ("src/features/features.h", "    grabs_t grabs;", "    grabs_t grabs; ARRAY(int) ropes;", "play.ropes is new"),
            ("src/features/grab/grab.h", "max_acceleration, drag;", "max_acceleration;", "grab.drag has gone"),
            ("src/features/grab/grab.h", "vec_t anchor;", "row_t anchor;", "grab.anchor is a row"),
            ("src/features/boomerang/serialize.c", "->patience", "->nearest", "flight.patience is nowhere"),
        ]
        for path, old, new, complaint in edits:
            with self.subTest(complaint=complaint):
                found = problems(self.sources | {path: self.sources[path].replace(old, new)})
                self.assertTrue(any(problem.startswith(complaint) for problem in found))

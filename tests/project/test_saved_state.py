"""Every member of the world's state is serialised, or is listed here with the reason why it need not be.

The state is struct edn_world, each feature's struct, the assets, and all that they hold. A member is serialised if a
line that a section reaches names it: a serialize call or a row of a table, directly or through a definition that it is
copied to and back from.
"""

import unittest
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple, Optional, TypeVar

from save_syntax import Line, Member, Place, Reader, Row, feature_structs, one_file, parse
from sources import read_sources

Item = TypeVar("Item")

# Assets refer to these by pointer.
ASSET_PARTS = ["key_run", "edn_wave"]

# A mesh's convex decomposition and a water's prepared waves are wholly derived.
DERIVED_ASSETS = {"concave", "waves"}

# A reader hands these records to a constructor, so nothing is copied back from them.
CONSTRUCTOR_ARGUMENTS = {"edn_shape_def", "shape_record", "water_record"}

# Any struct's spare room, a definition's size and kind, and an asset's reference count.
PADDING = {"reserved", "header", "shared"}

# The members that are not saved, by reason. Each line has a struct and some of its members.
NOT_SAVED = {
    "the host's wiring, or a pointer to the rest of the world": """
        edn_world: state scratch_arrays assets identity heap simd job_system profiler tree_kernels diagnostic
        edn_world: diagnostic_context contact_hook contact_hook_context feature_list features force_generators
        edn_world: sections body_filter save_version callback_depth has_batch
        characters: world buoyancy
        force_fields: world
        grabs: world
        air: world
        waters: kernels
        edn_mesh: kernels path
    """,
    "the last step's events, which a load clears": """
        edn_world: events move_events
        boomerangs: events
        buoyancy: events
    """,
    "scratch, which lasts only within a step or a call": """
        edn_world: scratch solver
        body_status: next_in_flood
        joint: breaking.outcome
        flight: obstacle is_arriving thrower_translation
        character: is_active spin ground_yaw
        explosions: hits order spare_keys
        force_fields: overlaps
        force_field: owner_velocity
        grab: first_row
        buoyancy: contacts bodies needs_proxy crossed solver_context
        buoyant_bodies: list sources parts
        immersion: crossing_speed
        tile_block: column row
    """,
    "derived from what is saved, as a reader creates the objects again": """
        world_settings: trigger_count conveyor_count least_radius
        pool: state.live_count
        graph: ends
        edge_list: count
        body_store: masses colors kinematic
        body_status: ignored_body
        body_info: move
        shape_store: siblings assets trees
        shape_collision: geometry local margin tolerance is_rotated is_one_way conveys bounces is_continuous
        shape_collision: has_siblings
        shape_proxy: body tree
        shape_info: extent
        pair_store: graph.edges.body contact_indices spare_contacts spare_count constraining
        contact: point_count
        joint_store: spare_drives spare_axes monitored graph.edges.kind graph.edges.flags
        joint: breaking.force breaking.torque setup frames.arms world_transform.rotation world_transform.reach
        joint_info: kind traits coupling is_geared
        coupling_store: pool heads
        coupling: joint next is_gear holds
        gear: axes
        pulley: center
        joint_axis: next
        joint_drive: next
        character: skin min_ground_cosine
        characters: of_body
        ragdolls: of_body
        ragdoll: first_bone order
        force_fields: of_shape
        tile_map: first_chunk grid
        waters: waves order
        water: sea
        wing: stall_sines
        floats: packets bounds reach
        edn_mesh: edge_angles order tree bounds is_height_field is_convex
        edn_hull: normals centroid inner_radius outer_radius volume inertia faces edges face_edges vertex_edges
        edn_hull: outgoing_edges face_count edge_count vertex_neighbors neighbors
    """,
    "a cache that is filled on demand, with the same bits": """
        edn_mesh: concave
        edn_hull: concave
        buoyant_bodies: meshes
    """,
    "the same in every event that is pending, since all are endings": """
        edn_collision_event: type contact.impulse
        edn_trigger_event: type
        edn_boomerang_event: other
        edn_water_event: type speed
    """,
    "unused in the copy of a struct that the state holds": """
        edn_boomerang_def: thrower direction speed slowing range pulse pulse_interval turn_speed mode curve
        edn_boomerang_def: returning elapsed
        edn_grab_def: body point
        edn_tile_map_def: tiles materials material_count
        air: graph.edges.kind graph.edges.color graph.edges.flags
    """,
}

# The lines that name no member, or only one that another line names too. Each entry has a member, and after it the
# function and the labels of the lines that serialise it. Those lines must exist.
SAVED_BY = """
pool.slots                        serialize_slot: exists
pool_slot.next_free               serialize_free_order: next_free
pool_slot.next_free               serialize_free_slots: serialize_free_order serialize_free_order
graph.lists                       serialize_edge_orders: serialize_order

body_store.pool                   serialize_bodies: serialize_slot serialize_identity
body_status.type                  serialize_identity: serialize_field
body_info.labels                  serialize_identity: name tag
body_store.texts                  serialize_identity: name tag

shape_store.pool                  serialize_shapes: serialize_slot serialize_shape
shape_store.pool                  read_shape: serialize_shape
shape_store.material_tables.block serialize_shape: materials
edn_geometry.radius               serialize_geometry: radius radius
edn_hull.vertices                 serialize_vertices: vertices
edn_hull.vertices                 serialize_hull: serialize_vertices
edn_hull.vertex_count             serialize_vertices: vertex_count
edn_mesh.vertices                 serialize_mesh: serialize_vertices
edn_mesh.vertex_count             serialize_vertices: vertex_count
edn_mesh.indices                  serialize_facets: indices
edn_mesh.materials                serialize_facets: has_materials materials
edn_mesh.runs                     serialize_keys: run_facet run_key
edn_mesh.hull                     serialize_solid: serialize_hull

pair_store.graph                  serialize_pairs: serialize_slot serialize_edge_orders serialize_free_order
pair_shapes.shape                 serialize_pair_shapes: shape_a shape_b
pair_shapes.shape                 serialize_pair_identity: serialize_pair_shapes
pair_store.contact_pool           serialize_pair: serialize_manifold
pair_store.contact_pool           serialize_touches: serialize_pair_shapes serialize_manifold
pair_store.contact_pool           read_touch: serialize_pair_shapes serialize_manifold
contact_surface.touching          serialize_manifold: touching
pair_store.active                 serialize_activity: is_active
pair_store.active                 serialize_pair: serialize_activity
pair_store.active                 serialize_touches: serialize_activity

joint_store.graph                 serialize_joints: serialize_slot serialize_edge_orders
joint_store.graph.edges.body      serialize_ends: body_a body_b
joint_axis.axis                   serialize_axes: axes
joint_drive.drive                 serialize_drives: drives
gear.joints                       serialize_gear: joint_a joint_b
pulley.points                     serialize_pulley: pulley_a pulley_b

ragdolls.pool                     serialize_ragdolls: serialize_slot
bone.parent                       serialize_bone: parent
grabs.pool                        serialize_grabs: serialize_slot
waters.pool                       serialize_waters: serialize_slot
waters.list                       write_water: serialize_water
waters.list                       read_water: serialize_water
edn_water_def.waves               serialize_water: serialize_wave
buoyant_bodies.floats.block       serialize_buoyant_bodies: floats
buoyancy.pending_exits            serialize_stay: is_in_water
buoyancy.current_events           serialize_immersion: water
air.graph                         serialize_wings: serialize_slot serialize_edge_orders
air.graph.edges.body              serialize_wing: body
tile_maps.pool                    serialize_tile_maps: serialize_slot
tile_maps.material_tables.block   serialize_def: materials
"""


def listed_members() -> set[Place]:
    rows = (line.partition(":") for text in NOT_SAVED.values() for line in text.strip().splitlines())
    return {(struct.strip(), *member.split(".")) for struct, _, members in rows for member in members.split()}


def listed_lines() -> list[tuple[Place, str, list[str]]]:
    rows = (line.split() for line in SAVED_BY.splitlines() if line)
    return [(tuple(member.split(".")), function.rstrip(":"), labels) for member, function, *labels in rows]


class Code(NamedTuple):
    structs: dict[str, dict[str, Member]]
    roots: list[str]
    entries: set[str]  # the sections' functions
    lines: list[Line]
    tables: dict[str, list[Row]]
    members_in_use: set[tuple[Optional[str], str]]


def read_code(dimension: int) -> Code:
    sources = read_sources("src")
    reader = Reader(parse(one_file(sources, dimension), dimension))
    structs = reader.structs
    features = [structs.aliases[name] for name in feature_structs(sources, dimension)]
    assets = [struct for struct, members in structs.members.items() if Member("shared", False) in members.values()]
    roots = ["edn_world", *features, *(asset for asset in assets if asset not in DERIVED_ASSETS), *ASSET_PARTS]
    tables = {name: reader.table(name) for name in reader.definitions
              if name.endswith("_fields") and not reader.parameters[name]}
    return Code(structs.members, roots, reader.entries, list(reader.lines()), tables, reader.members_in_use())


def reached_lines(code: Code) -> list[Line]:
    functions = set(code.entries)
    while True:
        lines = [line for line in code.lines if line.function in functions]
        used = {name for line in lines for name in line.uses}
        if used <= functions:
            return lines
        functions |= used


class Audit:
    """Follows each member of the state to a line that serialises it."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.lines = reached_lines(code)
        self.serialized = {place + members for line in self.lines for place in line.serializes
                           for members in (self.members_of(line.rows) if line.rows else [()])}
        self.routes: dict[Place, list[Place]] = defaultdict(list)
        copies = {copy for line in self.lines for copy in line.copies}
        copied_back = {(source, target[-1]) for source, target in copies}
        for source, target in copies:
            if (target, source[-1]) in copied_back or target[0] in CONSTRUCTOR_ARGUMENTS:
                self.routes[source].append(target)
        for source, target in {passed for line in self.lines for passed in line.passes}:
            self.routes[source].append(target)
        self.excused = listed_members()
        self.encoded = {member for member, _, _ in listed_lines()}
        self.used: set[Place] = set()  # the entries of the two lists that have been met

    def members_of(self, rows: tuple[Row, ...]) -> Iterator[Place]:
        for row in rows:
            if row.is_saved and row in self.code.tables[row.table]:
                within = self.members_of(tuple(self.code.tables[row.record])) if row.record else [()]
                yield from ((row.member, *members) for members in within)

    def is_serialized(self, place: Place, tried: tuple[Place, ...] = ()) -> bool:
        if place in tried:
            return False
        member = Member(place[0], False)
        for length in range(1, len(place) + 1):
            start, rest = place[:length], place[length:]
            targets = self.routes.get(start, [])
            if length > 1:
                is_in_use = (member.struct, start[-1]) in self.code.members_in_use
                member = self.code.structs.get(member.struct or "", {}).get(start[-1], Member(None, False))
                if member.is_array and member.struct and is_in_use:  # an item may be passed on as a plain pointer
                    targets = [*targets, (member.struct,)]
            if start in self.serialized or any(self.is_serialized(to + rest, (*tried, place)) for to in targets):
                return True
        return False

    def leaves(self, place: Place, struct: Optional[str]) -> Iterator[Place]:
        if not struct:
            yield place
        for name, member in self.code.structs.get(struct or "", {}).items():
            yield from self.leaves((*place, name), member.struct)

    def check(self, place: Place, struct: Optional[str], spellings: list[Place]) -> Iterator[str]:
        """`spellings` has the place as seen from each struct that it is in, outermost first."""
        self.used |= {*spellings} & (self.excused | self.encoded)
        if place[-1] in PADDING or (not struct and {*spellings} & self.encoded):
            return
        if {*spellings} & self.excused:
            if all(self.is_serialized(leaf) for leaf in self.leaves(place, struct) if not PADDING & {*leaf}):
                yield f"{'.'.join(place)} is saved, but is listed in NOT_SAVED"
        elif struct:
            for name, member in self.code.structs[struct].items():
                within = [(*spelling, name) for spelling in [*spellings, (struct,)]]
                yield from self.check((*place, name), member.struct, within)
        elif not self.is_serialized(place):
            yield f"{'.'.join(place)} is not saved: serialise it, or list it in this test with the reason"

    def missing_lines(self) -> Iterator[str]:
        found = Counter((line.function, line.label) for line in self.lines if line.is_serializer)
        for member, function, labels in listed_lines():
            for label in labels:
                if member in self.used and found[function, label] < labels.count(label):
                    yield f"{'.'.join(member)} is not saved: {function} has lost its line for {label}"

    def problems(self) -> Iterator[str]:
        for root in self.code.roots:
            yield from self.check((root,), root, [])
        yield from self.missing_lines()


def is_caught(code: Code) -> bool:
    return next(Audit(code).problems(), None) is not None


def without_line(code: Code, index: int) -> Code:
    return code._replace(lines=code.lines[:index] + code.lines[index + 1:])


def without_row(code: Code, row: Row) -> Code:
    return code._replace(tables=code.tables | {row.table: [other for other in code.tables[row.table] if other != row]})


def saved_rows(code: Code) -> list[Row]:
    rows = [row for line in code.lines for row in line.rows]
    rows += [within for row in rows if row.record for within in code.tables[row.record] if within.is_saved]
    return list(dict.fromkeys(rows))


class SavedState(unittest.TestCase):
    codes: ClassVar[list[Code]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.codes = [read_code(2), read_code(3)]

    def test_no_state_is_forgotten(self) -> None:
        for code in self.codes:
            self.assertEqual(list(Audit(code).problems()), [])

    def test_the_lists_name_only_members_that_exist(self) -> None:
        unused = listed_members() | {member for member, _, _ in listed_lines()}
        for audit in map(Audit, self.codes):
            list(audit.problems())
            unused -= audit.used
        self.assertEqual(sorted(unused), [])

    def distinct(self, items_of: Callable[[Code], list[Item]]) -> Iterator[tuple[Code, Item]]:
        """Each of 3D's items, and those that only 2D has."""
        flat, solid = self.codes
        shared = items_of(solid)
        yield from ((solid, item) for item in shared)
        yield from ((flat, item) for item in items_of(flat) if item not in shared)

    def test_the_loss_of_any_serialize_call_is_caught(self) -> None:
        """If a new line is not caught, it needs an entry in SAVED_BY."""
        calls = list(self.distinct(lambda code: [line for line in code.lines if line.is_serializer]))
        missed = [f"{line.function}: {line.label}" for code, line in calls
                  if not is_caught(without_line(code, code.lines.index(line)))]
        self.assertEqual(missed, [])
        self.assertGreater(len(calls), 250)

    def test_the_loss_of_any_saved_row_is_caught(self) -> None:
        rows = list(self.distinct(saved_rows))
        missed = [f"{row.table}: {row.member}" for code, row in rows if not is_caught(without_row(code, row))]
        self.assertEqual(missed, [])
        self.assertGreater(len(rows), 80)

    def test_the_loss_of_any_copy_to_or_from_a_saved_row_is_caught(self) -> None:
        code = self.codes[1]
        audit = Audit(code)
        rows = {(place[0], row.member) for line in audit.lines for row in line.rows for place in line.serializes}
        rows |= {("edn_shape_def", row.member) for row in code.tables["shape_fields"]}
        copies = [i for i, line in enumerate(code.lines)
                  if any(rows & {source, target} and len(source) > 1 for source, target in line.copies)]
        missed = [f"{code.lines[i].function}: {code.lines[i].label}" for i in copies
                  if not is_caught(without_line(code, i))]
        self.assertEqual(missed, [])
        self.assertGreater(len(copies), 50)

    def test_a_new_member_is_caught_even_if_another_struct_saves_its_name(self) -> None:
        code = self.codes[1]
        for struct in ("body_status", "edn_world", "grab", "twist", "edn_collider", "edn_mesh", "explosions"):
            with self.subTest(struct=struct):
                structs = code.structs | {struct: code.structs[struct] | {"restitution": Member(None, False)}}
                self.assertIn(".restitution is not saved", next(Audit(code._replace(structs=structs)).problems()))

    def test_a_line_that_is_deleted_from_the_source_is_caught(self) -> None:
        """The other mutations are of what has been parsed. This one goes through clang."""
        sources = read_sources("src")
        path = "src/features/grab/serialize.c"
        edited = "".join(line for line in sources[path].splitlines(keepends=True) if '"anchor"' not in line)
        reader = Reader(parse(one_file(sources, 3).replace(f'#include "{path}"', edited), 3))
        problems = list(Audit(self.codes[1]._replace(lines=list(reader.lines()))).problems())
        self.assertEqual([problem.split()[0] for problem in problems], [f"grabs.list.anchor.{axis}" for axis in "xyz"])

"""What each pointer in the API means, which its type does not say. docs/bindings.md explains the keys.

A pattern is `declaration.item`, with or without the prefix, and `return` is a result. It may have the wildcards of
fnmatch, and the first pattern that matches holds. A pointer that none matches is an error, as is a pattern with no use.
"""

from .model import Entry


def rule(kind: str, direction: str, **more: object) -> Entry:
    return {"kind": kind, "direction": direction, "nullable": False, **more}


def lent(kind: str, lifetime: str, **more: object) -> Entry:
    """Memory that the library gives out and still owns."""
    return rule(kind, "out", owner="library", lifetime=lifetime, **more)


def created(release: str) -> Entry:
    return rule("object", "out", nullable=True, owner="caller", release=release)


def copied_out(capacity: str = "capacity", repeatable: bool = True) -> Entry:
    """The caller's buffer, in a function that returns the count that there was to copy."""
    return rule("array", "out", capacity=capacity, repeatable=repeatable)


# Each row is a rule, and the patterns that have it, parted by spaces.
POINTER_RULES: list[tuple[Entry, str]] = [
    # ---- Objects
    (created("world_destroy"), "world_create.return"),
    (created("snapshot_destroy"), "snapshot_create.return"),
    (created("hull_release"), "hull_create.return"),
    (created("mesh_release"), "mesh_create*.return"),
    (created("scene_destroy"), "scene_load*.return"),
    (rule("object", "in", nullable=True, releases=True),
     "world_destroy.world snapshot_destroy.snapshot hull_release.hull mesh_release.mesh scene_destroy.scene"),
    (lent("object", "object", nullable=True), "scene_get_world.return"),
    (rule("object", "in", nullable=True, lifetime="counted"), "geometry.hull geometry.mesh floats_def.mesh"),
    (rule("object", "in", lifetime="result"), "geometry_hull.hull geometry_mesh.mesh geometry_scaled_mesh.mesh"),
    (rule("object", "in", nullable=True), "scene_get_*.scene mesh_get_info.mesh"),
    (rule("object", "in"), "*.world *.snapshot *.scene world_compare.[ab] hull_get_vertices.hull mesh_get_pieces.mesh"),

    # ---- Callbacks, and what is passed to them
    (rule("callback", "in", nullable=True), "draw_def.point draw_def.line draw_def.triangle scene_write_def.warn"),
    (rule("callback", "in"), "collector.add_hit"),
    (rule("callback", "in", nullable=True, lifetime="kept"),
     "allocator.allocate allocator.release job_system.submit job_system.wait *_def.diagnostic "
     "world_set_contact_hook.hook"),
    (rule("context", "in", nullable=True, lifetime="kept"),
     "allocator.context job_system.context *_def.diagnostic_context world_set_contact_hook.context"),
    (rule("callback", "in", lifetime="kept"), "job_system.submit.job"),
    (rule("context", "in", lifetime="kept"), "job_system.submit.argument"),
    (rule("context", "in", nullable=True), "*.context scene_write_def.warn_context job_fn.argument"),
    (rule("array", "out", nullable=True, length="size", owner="caller"), "allocator.allocate.return"),
    (rule("array", "in", length="size", releases=True), "allocator.release.memory"),
    (rule("value", "in"), "diagnostic_fn.error collector.add_hit.hit"),
    (rule("value", "inout"), "contact_hook_fn.contact collector.add_hit.collector"),

    # ---- Definitions
    (rule("value", "out"), "*_def_init.def *_def_init_sized.def"),
    (rule("value", "inout"), "*_get_def.def"),
    (rule("value", "inout", nullable=True, only_if_true=True),
     "boomerang_get_flight.def body_get_character.def body_get_floats.def shape_get_field.def"),
    (rule("value", "in", nullable=True),
     "world_create.def body_set_character.def body_set_floats.def shape_set_field.def world_pick.def "
     "world_query_*.def world_raycast*.def world_shape_cast*.def world_overlap_*.def scene_load*.def "
     "scene_write.def world_write_scene.def"),
    (rule("value", "in"),
     "*_create.def mesh_create_*.def boomerang_throw.def water_set_def.def world_explode.def *_draw.def"),

    # ---- Single values
    (rule("value", "out", nullable=True), "*.error scene_get_queries.count"),
    (rule("value", "out", nullable=True, only_if_true=True), "world_pick.hit world_raycast.hit world_shape_cast.hit"),
    (rule("value", "out", only_if_true=True), "world_query_closest.hit"),
    (rule("value", "out"), "world_get_*_events.count world_compare.difference water_get_uniforms.uniforms"),
    (rule("value", "inout"), "layer_matrix_set.matrix stepper_advance.stepper world_query_collect.collector"),
    (rule("value", "in", nullable=True), "hull_create.allocator mesh_create_segment.allocator"),
    (rule("value", "in"),
     "*.camera *.geometry *.probe geometry_*.[ab] layer_matrix_filter.matrix stepper_blend.stepper "
     "water_fill_grid.grid"),

    # ---- Texts
    (rule("text", "in", nullable=True), "body_def.name body_def.tag body_set_name.name body_set_tag.tag "
     "scene_load_memory.name bone.name"),
    (rule("text", "in"), "*.path world_find_body.name warning_fn.text"),
    (lent("text", "static"), "status_name.return status_text.return version.return"),
    (lent("text", "static", nullable=True), "simd_name.return water_shader.return"),
    (lent("text", "change"), "body_get_name.return body_get_tag.return"),
    (lent("text", "object", nullable=True),
     "scene_get_warning.return scene_get_*_name.return scene_view.title scene_view.description scene_view.demo "
     "scene_view.follow"),

    # ---- Arrays that the library fills, up to a capacity
    (copied_out(repeatable=False), "world_explode.hits"),
    (copied_out(),
     "body_get_shapes.shapes body_get_joints.joints body_get_contacts.contacts body_get_overlaps.overlaps "
     "body_get_wings.wings body_get_tile_maps.maps character_get_hits.hits hull_get_vertices.vertices "
     "shape_get_materials.materials tile_map_get_shapes.shapes waves_duck_pond.waves world_get_bodies.bodies "
     "world_get_joints.joints world_get_grabs.grabs world_get_waters.waters world_overlap_*.colliders "
     "world_query_all.hits world_save_bytes.bytes bones_humanoid.bones ragdoll_get_pose.pose "
     "world_get_ragdolls.ragdolls"),

    # ---- Arrays that the library fills whole
    (rule("array", "out", length="count"),
     "world_*_batch.hits water_get_heights.heights water_get_samples.samples waves_from_wind.waves "
     "world_get_transforms.transforms"),
    (rule("array", "out", length="grid.columns"), "ed2_water_fill_grid.vertices"),
    (rule("array", "out", length="grid.columns", nullable=True), "ed2_water_fill_grid.normals"),
    (rule("array", "out", length="grid.columns * grid.rows"), "ed3_water_fill_grid.vertices"),
    (rule("array", "out", length="grid.columns * grid.rows", nullable=True), "ed3_water_fill_grid.normals"),

    # ---- Arrays that the library owns
    (lent("array", "step", length="count"), "world_get_*_events.return"),
    (lent("array", "play", length="count"), "scene_get_queries.return"),
    (lent("array", "play", length="count", nullable=True), "scene_query.fractions scene_query.heights"),
    (lent("array", "object", length="vertex_count"), "mesh_info.vertices"),
    (lent("array", "object", length="index_count"), "mesh_info.indices"),
    (lent("array", "object", length="index_count / 2", nullable=True), "ed2_mesh_info.materials"),
    (lent("array", "object", length="index_count / 3", nullable=True), "ed3_mesh_info.materials"),
    (lent("array", "object", length="count"), "mesh_pieces.hulls"),

    # ---- Arrays that the library reads
    (rule("array", "in", length="count"),
     "hull_create.points shape_set_materials.materials water_get_heights.points water_get_samples.points "
     "world_*_batch.rays world_get_transforms.bodies"),
    (rule("array", "in", length="count"), "ragdoll_drive.pose ragdoll_follow.pose ragdoll_teleport.pose"),
    (rule("array", "in", length="count", nullable=True), "ragdoll_drive.strengths"),
    (rule("array", "in", length="bone_count"), "ragdoll_def.bones"),
    (rule("array", "in", length="size"), "world_load_bytes.bytes scene_load_memory.bytes"),
    (rule("array", "in", length="vertex_count"), "mesh_def.vertices"),
    (rule("array", "in", length="index_count"), "mesh_def.indices"),
    (rule("array", "in", length="index_count / 2 or vertex_count", nullable=True), "ed2_mesh_def.materials"),
    (rule("array", "in", length="(index_count or vertex_count) / 3", nullable=True), "ed3_mesh_def.materials"),
    (rule("array", "in", length="point_count"), "chain_def.points polygon_def.points"),
    (rule("array", "in", length="point_count - 1 + closed", nullable=True), "chain_def.materials"),
    (rule("array", "in", length="point_count", nullable=True), "polygon_def.materials floats_def.points"),
    (rule("array", "in", length="hole_count"), "polygon_def.hole_starts"),
    (rule("array", "in", length="columns * rows"), "height_field_def.heights"),
    (rule("array", "in", length="max(columns - 1, 0) * max(rows - 1, 0)", nullable=True),
     "height_field_def.materials height_field_def.holes"),
    (rule("array", "in", length="columns * rows", nullable=True), "tile_map_def.tiles tile_map_set_tiles.tiles"),
    (rule("array", "in", length="material_count"), "tile_map_def.materials"),
    (rule("array", "in", length="wave_count"), "water_def.waves"),
]

"""What a field, parameter or result means beyond its type. docs/bindings.md explains the keys.

Patterns are as in pointer_rules.py, but an item takes the keys of every row that matches it, and needs none.
"""

from .model import Entry

VALUE_RULES: list[tuple[Entry, str]] = [
    # ---- Integers that are not quantities
    ({"meaning": "layers"}, "*.*layers filter.belongs_to filter.collides_with layer_matrix.ignored"),
    ({"meaning": "bits"}, "*.*user_data *_get_user_data.return waves_from_wind.seed"),
    ({"meaning": "hash"}, "world_hash.return mesh_info.hash"),
    ({"enum": "ed_lock_flag"}, "*.locks body_get_locks.return"),
    ({"enum": "ed_draw_flag"}, "draw_def.switches"),
    ({"enum": "ed_tile_form"}, "tile.form"),

    # ---- Fields that go with another
    ({"used_length": "point_count"}, "contact_edit.points contact_edit.separations"),
    ({"enabled_by": "has_speed"}, "wave.speed"),
    ({"enabled_by": "use_frames"}, "joint_def.frame_[ab]"),

    # ---- Fields whose default, or zero, is of no use
    ({"required": True},
     "boomerang_def.thrower boomerang_def.direction camera.width camera.height chain_def.points explosion_def.force "
     "gear_def.joint_[ab] pulley_def.anchor* pulley_def.pulley_[ab] "
     "geometry.type grab_def.body grab_def.point height_field_def.heights height_field_def.columns "
     "height_field_def.rows mesh_def.vertices polygon_def.points probe.type ray.origin ray.displacement "
     "shape_def.geometry tile_map_def.columns tile_map_def.rows wave.amplitude wave.wavelength wing_def.span "
     "wing_def.chord ragdoll_def.bones"),
]

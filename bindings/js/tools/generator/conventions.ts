// What the headers' types alone do not say. A key is a C name without its prefix.

/** Functions that the package leaves out, and why. */
export const LEFT_OUT: Record<string, string | undefined> = {
  status_name: 'an error has its status as that name',
  status_text: 'an error has a message, which says more',
  simd_name: 'a kernel path is its name',
  simd_available: 'the module loads only where both of its paths run',
  world_set_thread_count: 'the module has one thread',
  world_get_thread_count: 'the module has one thread',
  world_save_file: 'the module has no files, and save() gives the bytes',
  world_load_file: 'the module has no files, and load() takes the bytes',
};

/** What the module exports from glue.c and the C library. */
export const OTHER_EXPORTS = [
  'malloc', 'free', 'retain', 'address_of_last_error', 'address_of_keep_error', 'address_of_edit_contact',
  'address_of_add_hit', 'address_of_draw_point', 'address_of_draw_line', 'address_of_draw_triangle',
];

/** Functions that get no wrapper, since their callbacks or buffers follow no rule. */
export const CALLED_RAW = new Set([
  'world_create', 'world_set_contact_hook', 'world_query_collect', 'world_draw', 'geometry_draw',
  'world_get_transforms', 'water_fill_grid', 'water_get_uniforms', 'tile_map_set_tiles', 'stepper_advance',
  'layer_matrix_set', 'world_destroy', 'snapshot_destroy', 'hull_release', 'mesh_release', 'rot_from_angle',
  'rot_to_angle',
]);

/** The records that only those functions take or give. */
export const RAW_INPUTS = ['draw_def', 'water_grid', 'world_def'];
export const RAW_OUTPUTS = ['contact_edit', 'water_grid'];
export const RAW_UNPUBLISHED = ['water_uniforms', 'error', 'collector'];

/** Types that are internal, or that src exports itself with functions under the same name. */
export const UNEXPORTED_TYPE = /^(Stepper.*|LayerMatrix.*|Status|Geometry|Material|Pose|Probe)$/;

/** Calling one of these twice does something twice, so its caller gives a capacity that is enough. */
export const NOT_REPEATABLE = new Set(['world_explode']);

export const HIDDEN_FIELD = /^(header|reserved|allocator|job_system|thread_count|diagnostic|.*context)$/;

export const REQUIRED_FIELDS: Record<string, string[] | undefined> = {
  boomerang_def: ['thrower', 'direction'],
  camera: ['width', 'height'],
  chain_def: ['points'],
  explosion_def: ['force'],
  geometry: ['type'],
  grab_def: ['body', 'point'],
  height_field_def: ['heights', 'columns', 'rows'],
  mesh_def: ['vertices'],
  polygon_def: ['points'],
  probe: ['type'],
  ray: ['origin', 'displacement'],
  shape_def: ['geometry'],
  tile_map_def: ['columns', 'rows'],
  wave: ['amplitude', 'wavelength'],
  wing_def: ['span', 'chord'],
};

/** What a record starts as, if it has no init function and that is not zeros. */
export const DEFAULTS: Record<string, string | undefined> = {
  filter: 'k.defaultOf(shape_def, "filter")',
  material: 'k.defaultOf(shape_def, "material")',
  joint_limit: '{ min: -Infinity, max: Infinity }',
  wave: '{ direction: v.X_AXIS }',
};

/** Giving the field sets the flag that makes it count. */
export const IMPLIED_FLAGS: Record<string, Record<string, string> | undefined> = {
  wave: { speed: 'hasSpeed' },
  joint_def: { frameA: 'useFrames', frameB: 'useFrames' },
};

/** The length of each list that has no count after it, in terms of its record's other fields. */
export function impliedLengths(dimension: number): Record<string, string | undefined> {
  const cells = 'Math.max(columns - 1, 0) * Math.max(rows - 1, 0)';
  return {
    'mesh_def.materials': dimension === 3 ? '(index_count || vertex_count) / 3' : 'index_count / 2 || vertex_count',
    'mesh_info.materials': `index_count / ${dimension}`,
    'height_field_def.heights': 'columns * rows',
    'height_field_def.materials': cells,
    'height_field_def.holes': cells,
    'chain_def.materials': 'point_count - 1 + closed',
    'polygon_def.materials': 'point_count',
    'tile_map_def.tiles': 'columns * rows',
  };
}

/** Counted lists for which null is not the same as empty. */
export const NULLABLE_LISTS = new Set(['floats_def.points']);

// The choices that are JavaScript's own; schema/api.json has the rules that every binding shares.
// A key is a C name without its prefix.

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

/** Functions that get no wrapper, since src handles their callbacks, buffers or lifetimes itself. */
export const CALLED_RAW = new Set([
  'world_create', 'world_set_contact_hook', 'world_query_collect', 'world_draw', 'geometry_draw',
  'world_get_transforms', 'water_fill_grid', 'water_get_uniforms', 'tile_map_set_tiles', 'stepper_advance',
  'layer_matrix_set', 'world_destroy', 'snapshot_destroy', 'hull_release', 'mesh_release', 'rot_from_angle',
  'rot_to_angle', 'bone_make',
]);

/** The records that only those functions take or give. */
export const RAW_INPUTS = ['draw_def', 'water_grid', 'world_def'];
export const RAW_OUTPUTS = ['contact_edit', 'water_grid'];
export const RAW_UNPUBLISHED = ['water_uniforms', 'error', 'collector'];

/** Types that are internal, or that src exports itself with functions under the same name. */
export const UNEXPORTED_TYPE = /^(Stepper.*|LayerMatrix.*|Status|Geometry|Material|Pose|Probe)$/;

/** Fields that the package fills itself, as it does callbacks and their contexts. */
export const HIDDEN_FIELDS = new Set(['header', 'reserved', 'allocator', 'job_system', 'thread_count']);

/** What a record starts as, if it has no init function and that is not zeros. */
export const DEFAULTS: Record<string, string | undefined> = {
  bone: '{ ...k.madeBy(bone, (at) => raw.bone_make(at, -1, k.blank(v.vec), k.blank(geometry), 1)), geometry: undefined }',
  filter: 'k.defaultOf(shape_def, "filter")',
  material: 'k.defaultOf(shape_def, "material")',
  joint_limit: '{ min: -Infinity, max: Infinity }',
  wave: '{ direction: v.X_AXIS }',
};

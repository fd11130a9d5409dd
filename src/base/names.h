// The linker names of this folder. Internal symbols have two underscores after the prefix, so that a static
// library cannot clash with a game's own names.
#pragma once

#define heap_init ed__heap_init
#define heap_allocate ed__heap_allocate
#define heap_release ed__heap_release
#define array_grow ed__array_grow
#define array_release ed__array_release
#define array_extend ed__array_extend
#define error_set_list ed__error_set_list
#define pool_reserve ed__pool_reserve
#define pool_take ed__pool_take
#define pool_give ed__pool_give
#define bitset_list ed__bitset_list
#define bitset_list_common ed__bitset_list_common
#define flags_drain ed__flags_drain
#define registry_add_array ed__registry_add_array
#define registry_add_block ed__registry_add_block
#define registry_add_pool ed__registry_add_pool
#define registry_image_size ed__registry_image_size
#define registry_save ed__registry_save
#define registry_restore ed__registry_restore
#define registry_reserve_for ed__registry_reserve_for
#define registry_release ed__registry_release
#define sort_keys ed__sort_keys
#define shared_allocate ed__shared_allocate
#define shared_retain ed__shared_retain
#define shared_release ed__shared_release
#define asset_set ed__asset_set
#define monotonic_seconds ed__monotonic_seconds

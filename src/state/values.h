// The values that many records have, and the slots and lists that hold records.
#pragma once

#include "serial/stream.h"
#include "state/names.h"
#include "world/world.h"

// These ranges hold all that the public calls accept, and all that stepping makes of it.
#define POSITIONS WITHIN(4 * ED_MAX_COORDINATE)
#define OFFSETS WITHIN(ED_MAX_SIZE)
#define LEVER_ARMS WITHIN(10 * ED_MAX_SIZE) // offsets, added up and rotated
#define SIZES FROM_TO(ED_MIN_SIZE, ED_MAX_SIZE)
#define MASSES FROM_TO(ED_MIN_MASS, ED_MAX_MASS)
#define SPEEDS WITHIN(ED_MAX_SPEED)
#define RATES FROM_TO(0, 1e6)
#define NOT_NEGATIVE FROM_TO(0, INFINITY)
#define UNIT_PARTS WITHIN(1.01)

static inline void serialize_point(stream_t *stream, const char *field, point_t *point, range_t range) {
    serialize_doubles(stream, field, point, DIM, range);
}

void serialize_rot(stream_t *stream, const char *field, rot_t *rotation);

// A collider's handles are only reported, and so may be anything.
void serialize_collider(stream_t *stream, edn_collider *collider);

// Serialises whether `index` is in a set, and returns that.
bool serialize_bit(stream_t *stream, const char *field, bitset_t *set, uint32_t index);

// Serialises the index of a live slot. A reader's failure leaves it 0.
void serialize_index(stream_t *stream, const char *field, uint32_t *index, const pool_t *pool);

// Serialises the index of a body other than WORLD_BODY, which the record's messages then name.
void serialize_owner(stream_t *stream, const char *field, uint32_t *body, const world_t *world);

// Serialises null, or a handle that the pool has given out. It may be stale, but cannot become valid later.
void serialize_handle(stream_t *stream, const char *field, uint64_t *handle, const pool_t *pool,
                      uint32_t world_id);

// As serialize_record, for an array of the world's. A reader gets a zeroed item.
#define SERIALIZE_ITEM(stream, record, world, list, index)                                                   \
    (serialize_record(stream, record, index, (list).count) &&                                                \
     stream_allocated(stream, EXTEND(&(world)->heap, list, (size_t)(index) + 1)))

// Records a loaded item's index plus one in its owner's entry of `places`. An owner may have only one item.
void claim_owner(stream_t *stream, world_t *world, indices_t *places, uint32_t owner, uint32_t place);

// ---- Slots. A save has all of a pool's, so that handles keep their meaning.

typedef struct slot {
    uint32_t index, generation;
    bool is_live;
} slot_t;

// Begins the record of the slot at `slot->index`, or ends the list and returns false.
bool serialize_slot(stream_t *stream, const char *record, const pool_t *pool, slot_t *slot);

#define FOR_EACH_SLOT(slot, stream, record, pool, first)                                                     \
    for (slot_t slot = {.index = (first)}; serialize_slot(stream, record, pool, &(slot)); ++(slot).index)

// A reader takes each slot in turn, even a free one, and then calls this. The free list stays empty.
void slot_restore(pool_t *pool, slot_t slot);

// Lists the free slots in rising order.
void pool_list_free(pool_t *pool);

// The free list's order decides the handles, and so the solver's order, of whatever is created next.
void serialize_free_order(stream_t *stream, const char *record, pool_t *pool);

// ---- Orders. A reader has all the items listed already, and sorts them.

// Returns the body in whose list an item is, or NO_INDEX. `item` may be any number.
typedef uint32_t owner_fn(const void *context, uint32_t item);

void serialize_order(stream_t *stream, edge_end_t *ends, edge_list_t *list, owner_fn *owner,
                     const void *context);

// Serialises the order of every body's edges in a constraint graph.
void serialize_edge_orders(stream_t *stream, const char *record, graph_t *graph);

// Reads and writes the gears and pulleys among the items of "joints".
#pragma once

#include "io/objects/names.h"
#include "io/scene/item_names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// JSON's null gives the null handle, which is the world, or a bone that has been lost.
read_fn read_joint_body; // edn_body

// Names an item. That is all for a gear until read_gears, since its joints may come later in the list.
bool name_coupling(const reader_t *reader, const node_t *node, const name_scope_t *scope, scene_item_t *item);

bool read_pulley(const reader_t *reader, const node_t *node, const name_scope_t *scope, scene_item_t *item);

read_fn read_gears; // nothing, from the list of joints once the others have been made

// Adds all but the name to a gear's or a pulley's object.
void write_coupling(writer_t *writer, json_object *to, const entry_t *joint);

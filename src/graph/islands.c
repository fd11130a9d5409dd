// Islands are found by union-find with path halving, over the assemblies. An assembly's parent never has a
// greater index than the assembly. The parents are kept in `of_body` until the islands have been numbered.
#include "graph/islands.h"

#include <string.h>

void islands_register(islands_t *islands, registry_t *scratch) {
    REGISTER(scratch, islands->of_body);
    REGISTER(scratch, islands->list);
    REGISTER(scratch, islands->assembly_of_body);
    REGISTER(scratch, islands->assemblies);
}

static uint32_t find_root(uint32_t *parents, uint32_t assembly) {
    while (parents[assembly] != assembly) {
        parents[assembly] = parents[parents[assembly]];
        assembly = parents[assembly];
    }
    return assembly;
}

// Makes each assembly an island of its own.
static void separate_assemblies(islands_t *islands) {
    for (uint32_t i = 0, count = islands->assemblies.count; i < count; ++i) {
        const assembly_t assembly = islands->assemblies.data[i];
        islands->of_body.data[i] = i;
        islands->list.data[i] =
            (island_t){assembly.body_count, assembly.joint_count, 0, assembly.joint_count > 0};
    }
}

// A constraint with the ground counts as joining an assembly to itself, which saves a branch.
static void join_constrained(islands_t *islands, const constraint_t *constraints, uint32_t first,
                             uint32_t end) {
    const indices_t assembly_of_body = islands->assembly_of_body;
    uint32_t *parents = islands->of_body.data;
    for (uint32_t i = first; i < end; ++i) {
        const uint32_t ends[2] = {value_at_body(&assembly_of_body, constraints[i].awake[0]),
                                  value_at_body(&assembly_of_body, constraints[i].awake[1])};
        const uint32_t a = min_u32(ends[0], ends[1]);
        const uint32_t b = max_u32(ends[0] + 1, ends[1] + 1) - 1; // NO_INDEX wraps round to the least
        ASSERT(b < islands->assemblies.count);
        ++islands->list.data[a].constraint_count;
        if (parents[a] == parents[b]) continue;
        const uint32_t root_a = find_root(parents, parents[a]);
        const uint32_t root_b = find_root(parents, parents[b]);
        parents[a] = parents[b] = parents[max_u32(root_a, root_b)] = min_u32(root_a, root_b);
    }
}

// Replaces each assembly's parent with its island's number, and adds up the islands. The parent comes first,
// so it has been numbered already.
static void number_islands(islands_t *islands) {
    uint32_t *parents = islands->of_body.data;
    island_t *list = islands->list.data;
    uint32_t count = 0;
    for (uint32_t i = 0, end = islands->assemblies.count; i < end; ++i) {
        ASSERT(parents[i] <= i);
        if (parents[i] == i) {
            parents[i] = count;
            list[count++] = list[i];
            continue;
        }
        parents[i] = parents[parents[i]];
        island_t *island = &list[parents[i]];
        island->body_count += list[i].body_count;
        island->constraint_count += list[i].constraint_count;
        island->has_joints |= list[i].has_joints;
    }
    islands->list.count = count;
}

// No body's assembly has a greater index than the body, so going backwards overwrites nothing that is needed.
static void number_bodies(islands_t *islands) {
    const uint32_t *assembly_of_body = islands->assembly_of_body.data;
    uint32_t *of_body = islands->of_body.data;
    const uint32_t count = islands->assembly_of_body.count;
    islands->of_body.count = count;
    of_body[count] = NO_INDEX;
    for (uint32_t i = count; i-- > 0;)
        of_body[i] = of_body[min_u32(assembly_of_body[i], count)];
}

static void merge_assemblies(islands_t *islands, const constraint_t *constraints, uint32_t first,
                             uint32_t end) {
    separate_assemblies(islands);
    join_constrained(islands, constraints, first, end);
    number_islands(islands);
    number_bodies(islands);
}

// Makes each dynamic body an assembly of its own.
static void separate_bodies(islands_t *islands, const workload_t *work) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < work->awake_count; ++i) {
        const bool is_dynamic = work->color_sets[work->awake_bodies[i]] != COLORS_IMMOVABLE;
        islands->assembly_of_body.data[i] = is_dynamic ? count : NO_INDEX;
        islands->assemblies.data[count] = (assembly_t){.body_count = 1};
        count += is_dynamic;
    }
    islands->assembly_of_body.data[work->awake_count] = NO_INDEX;
    islands->assembly_of_body.count = work->awake_count;
    islands->assemblies.count = count;
    islands->has_kinematic = count < work->awake_count;
}

bool islands_assemble(heap_t *heap, islands_t *islands, const workload_t *work) {
    const size_t count = work->awake_count;
    if (!RENEW(heap, islands->of_body, count + 1) || !RENEW(heap, islands->list, count) ||
        !RENEW(heap, islands->assembly_of_body, count + 1) || !RENEW(heap, islands->assemblies, count))
        return false;
    separate_bodies(islands, work);
    if (!work->joint_count) return true;
    merge_assemblies(islands, work->constraints, 0, work->joint_count);
    memcpy(islands->assembly_of_body.data, islands->of_body.data, count * sizeof(uint32_t));
    islands->assemblies.count = 0;
    for (const island_t *island = islands->list.data; island < islands->list.data + islands->list.count;
         ++island)
        PUSH(islands->assemblies) = (assembly_t){island->body_count, island->constraint_count};
    return true;
}

void islands_find(islands_t *islands, const workload_t *work) {
    ASSERT(islands->assembly_of_body.count == work->awake_count);
    merge_assemblies(islands, work->constraints, work->joint_count, work->constraint_count);
}

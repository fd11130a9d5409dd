// A grab is a soft point-to-point constraint, given to the solver as one row for each of DIM perpendicular
// axes u. With x the centre of mass, r the arm from there to the anchor, and t the target,
//
//     C = u . (x + r - t)
//     J = (u, r x u)
//     K = J M^-1 J^T
//
// The axes are chosen so that the rows do not couple. The frequency and the damping ratio make each row soft,
// as in Erin Catto, "Soft Constraints", GDC 2011.
#include "features/grab/grab.h"

#include "step/solve.h"
#include "world/mass.h"

uint32_t grab_create(grabs_t *grabs, world_t *world, uint32_t body, const edn_grab_def *def) {
    if (!pool_reserve(&world->heap, &grabs->pool) ||
        !EXTEND(&world->heap, grabs->list, (size_t)pool_next(&grabs->pool) + 1))
        return NO_INDEX;
    const uint32_t grab = pool_take(&grabs->pool);
    grabs->list.data[grab] = (grab_t){
        .target = def->point,
        .body = body,
        .anchor = pose_unapply(body_origin_pose(world, body, body_center_pose(world, body)), def->point),
        .def = *def};
    return grab;
}

void grab_destroy(grabs_t *grabs, uint32_t grab) {
    ASSERT(pool_is_live(&grabs->pool, grab));
    pool_give(&grabs->pool, grab);
}

#define FOR_EACH_GRAB(grab, grabs)                                                                           \
    for (uint32_t grab = 0; (grab) < (grabs)->list.count; ++(grab))                                          \
        if (pool_is_live(&(grabs)->pool, grab))

// ---- The rows

// Returns the change in the anchor's velocity that an impulse there gives.
static vec_t anchor_response(const world_t *world, uint32_t body, vec_t arm, vec_t impulse) {
    const twist_t change = body_impulse_response(world, body, (twist_t){impulse, vec_cross(arm, impulse)});
    return vec_add(change.linear, angular_cross(change.angular, arm));
}

// Rotates two axes in their plane, until an impulse along one does not move the anchor along the other. This
// is a Jacobi rotation of the effective mass matrix.
static void decouple(const world_t *world, uint32_t body, vec_t arm, vec_t *u, vec_t *v) {
    const vec_t from_u = anchor_response(world, body, arm, *u);
    const float across = vec_dot(from_u, *v);
    const float half = (vec_dot(from_u, *u) - vec_dot(anchor_response(world, body, arm, *v), *v)) / 2;
    const float scale = max_float(max_float(fabsf(half), fabsf(across)), TINY);
    const float x = half / scale;
    const float y = across / scale;
    const float along = x + copysignf(sqrtf(x * x + y * y), x);
    const vec_t first = vec_normalize_or(vec_add_scaled(vec_scale(*u, along), *v, y), *u);
    *v = vec_normalize_or(vec_add_scaled(vec_scale(*v, along), *u, -y), *v);
    *u = first;
}

// Finds the eigenvectors of the effective mass at the anchor. Rows along them are independent, and so need no
// iterating, however thin the body. With no locks, the arm is one of them.
static void find_axes(const world_t *world, uint32_t body, vec_t arm, vec_t *axes) {
    const rot_t frame = rot_towards(vec_normalize_or(arm, vec_axis(DIM - 1)));
    for (int i = 0; i < DIM; ++i)
        axes[i] = rot_apply(frame, vec_axis(i));
    for (int sweep = 0; sweep < (world->bodies.infos.data[body].locks ? 4 : 1); ++sweep) {
        for (int i = 0; i < DIM; ++i)
            decouple(world, body, arm, &axes[i], &axes[(i + 1) % DIM]);
    }
}

// Shares one limit on the force's magnitude among the rows: each may use what the others' desired forces
// leave of it. Returns the magnitude that the step may see.
static float limit_rows(const world_t *world, const grab_t *grab, vec_t arm, row_t *rows) {
    const twist_t *velocity = &world->bodies.dynamics.data[grab->body].velocity;
    const vec_t speed = vec_add(velocity->linear, angular_cross(velocity->angular, arm));
    const float max_force = world->bodies.infos.data[grab->body].mass * grab->def.max_acceleration;
    const float w = 2 * PI * grab->def.frequency;
    float desired[DIM]; // as fractions of the limit
    for (int i = 0; i < DIM; ++i) {
        const float inverse_mass =
            vec_dot(anchor_response(world, grab->body, arm, rows[i].axis), rows[i].axis);
        const float desired_acceleration =
            w * (w * rows[i].error + 2 * grab->def.damping_ratio * vec_dot(speed, rows[i].axis));
        desired[i] = inverse_mass > TINY
                         ? clamp_float(desired_acceleration / inverse_mass / max_force, -1e9F, 1e9F)
                         : 0;
    }
    const float desired_sq = vec_length_sq(vec_load(desired));
    for (int i = 0; i < DIM; ++i) {
        const float row_sq = desired[i] * desired[i];
        rows[i].max_force =
            max_force * sqrtf(desired_sq > 1 ? row_sq / desired_sq : 1 - (desired_sq - row_sq));
        rows[i].min_force = -rows[i].max_force;
        rows[i].force = clamp_float(vec_dot(grab->force, rows[i].axis), rows[i].min_force, rows[i].max_force);
    }
    return max_float(max_force * min_float(sqrtf(desired_sq), 1), vec_length(grab->force));
}

// Makes the rows of geometric stiffness. A force F on the arm r is a pendulum's spring of F r. The point
// rows' Jacobians are fixed for a step, which would make a thin body flutter, so each principal axis gets
// that spring for its rotation within the step.
static void make_stabilizing_rows(const world_t *world, uint32_t body, float stiffness, row_t *rows) {
    const body_mass_t *mass = &world->bodies.masses.data[body];
    const rot_t axes = rot_mul(world->bodies.transforms.data[body].rotation, mass->axes);
    float inverse_moments[ANGULAR_DIM];
    angular_store(inverse_moments, mass->inverse_moments);
    for (int i = 0; i < ANGULAR_DIM; ++i) {
        float parts[ANGULAR_DIM] = {0};
        parts[i] = 1;
        const float frequency = sqrtf(stiffness * inverse_moments[i]) / (2 * PI);
        rows[i] = (row_t){.angular_b = rot_apply_angular(axes, angular_load(parts)),
                          .frequency = clamp_float(frequency, 1e-6F, 1e6F),
                          .min_force = -1e30F,
                          .max_force = 1e30F};
    }
}

static bool add_rows(world_t *world, grab_t *grab) {
    const pose_t center = body_center_pose(world, grab->body);
    const vec_t arm =
        rot_apply(center.rotation, vec_sub(grab->anchor, world->bodies.infos.data[grab->body].center));
    const vec_t offset = vec_add(point_sub(center.position, grab->target), arm);
    vec_t axes[DIM];
    row_t rows[DOFS];
    find_axes(world, grab->body, arm, axes);
    for (int i = 0; i < DIM; ++i) {
        rows[i] = (row_t){.axis = axes[i],
                          .angular_b = vec_cross(arm, axes[i]),
                          .error = vec_dot(offset, axes[i]),
                          .frequency = grab->def.frequency,
                          .damping_ratio = grab->def.damping_ratio};
    }
    make_stabilizing_rows(world, grab->body, limit_rows(world, grab, arm, rows) * vec_length(arm),
                          rows + DIM);
    grab->first_row = world->scratch.rows.count;
    for (int i = 0; i < DOFS; ++i) {
        if (solve_add_row(world, WORLD_BODY, grab->body, &rows[i]) == NO_INDEX) return false;
    }
    return true;
}

// ---- The feature

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)time_step;
    grabs_t *grabs = context;
    FOR_EACH_GRAB(index, grabs) {
        grab_t *grab = &grabs->list.data[index];
        if (!add_rows(world, grab) || !solve_request_force(world, source, grab->body, index)) return false;
    }
    return true;
}

static void add_drag(const grabs_t *grabs, const force_query_t *query) {
    const body_sample_t *sample = query->sample;
    const body_info_t *info = &grabs->world->bodies.infos.data[sample->body];
    const float rate = grabs->list.data[query->item].def.drag;
    const inertia_t damping = inertia_scale(inertia_rotate(sample->center.rotation, info->inertia), rate);
    const twist_t resistance = {vec_scale(sample->velocity.linear, rate * info->mass),
                                inertia_apply(damping, sample->velocity.angular)};
    query->sum->force = twist_add_scaled(query->sum->force, resistance, -1);
    for (int i = 0; i < DIM; ++i)
        query->sum->damping[i][i] += rate * info->mass;
    for (int i = 0; i < ANGULAR_DIM; ++i) {
        float column[ANGULAR_DIM] = {0};
        column[i] = 1;
        angular_store(column, inertia_apply(damping, angular_load(column)));
        for (int j = 0; j < ANGULAR_DIM; ++j)
            query->sum->damping[DIM + i][DIM + j] += column[j];
    }
}

static void evaluate_forces(void *context, const force_query_t *queries, uint32_t count, float time) {
    (void)time;
    for (uint32_t i = 0; i < count; ++i)
        add_drag(context, &queries[i]);
}

static void after_solve(void *context, world_t *world, float time_step) {
    (void)time_step;
    grabs_t *grabs = context;
    FOR_EACH_GRAB(index, grabs) {
        grab_t *grab = &grabs->list.data[index];
        ASSERT(grab->first_row + DOFS <= world->scratch.rows.count);
        const row_t *rows = &world->scratch.rows.data[grab->first_row];
        grab->force = vec_splat(0);
        for (int i = 0; i < DIM; ++i)
            grab->force = vec_add_scaled(grab->force, rows[i].axis, rows[i].force);
    }
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    (void)world;
    grabs_t *grabs = context;
    if (change == BODY_RESHAPED) return;
    FOR_EACH_GRAB(index, grabs) {
        if (grabs->list.data[index].body == body) grab_destroy(grabs, index);
    }
}

static void install(void *context, world_t *world) {
    grabs_t *grabs = context;
    grabs->world = world;
    registry_add_pool(&world->state, &grabs->pool);
    REGISTER(&world->state, grabs->list);
}

static pool_t *handle_pool(void *context) {
    return &((grabs_t *)context)->pool;
}

const feature_t grab_feature = {
    .size = sizeof(grabs_t),
    .install = install,
    .before_solve = before_solve,
    .evaluate_forces = evaluate_forces,
    .after_solve = after_solve,
    .body_changes = body_changes,
    .sections = grab_sections,
    .pool = handle_pool,
    .pool_name = "grabs",
    .layers = grab_layers,
};

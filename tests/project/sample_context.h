// What the manual's samples take for granted: a game's own variables and functions.
#include <eider/io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

extern ed_error error;
extern ed3_body body, boomerang, bullet, door, glider, ground, player, wall;
extern ed3_body counterweight, lift;
extern ed3_joint motor_hinge, drum_hinge;
extern ed3_body *bodies;
extern ed3_shape shape, trigger, wheel;
extern ed3_body_def body_def;
extern ed3_shape_def shape_def;
extern ed3_mesh *bowl;
extern ed3_grab grab;
extern ed3_camera camera;
extern ed3_point camera_position, eye, turret;
extern ed3_vec heading, *vertices;
extern ed3_transform *transforms;
extern ed2_tile *tiles;
extern uint32_t column, row, *indices;
extern size_t count, index_count, vertex_count;
extern float depth, jump_height, stick_x, stick_z, x, y;
extern double frame_time;
extern bool jump_pressed, pressed;
extern void *batch, *game;

enum { PLAYER, DEBRIS };

void apply_forces(void);
void read_events(void);
void hurt(uint64_t victim, float share);
void play_snap(ed3_point place);
void shoot(ed3_body target, ed3_point place);
void splash(ed3_point place, float speed);
bool is_enemy(uint64_t user_data);
bool is_ghost(void *context, uint64_t user_data);
bool is_oily(void *context, ed3_point place);

// The linker names of this folder.
#pragma once

#define envelope_begin ed__envelope_begin
#define envelope_seal ed__envelope_seal
#define envelope_open ed__envelope_open
#define section_begin ed__section_begin
#define section_end ed__section_end
#define stream_make ed__stream_make
#define stream_release ed__stream_release
#define stream_fail ed__stream_fail
#define stream_allocated ed__stream_had_room
#define stream_require ed__stream_require
#define stream_can_hold ed__stream_can_hold
#define serialize_integer ed__pass_integer
#define serialize_floats ed__pass_floats
#define serialize_doubles ed__pass_doubles
#define serialize_bytes ed__pass_bytes
#define serialize_text ed__pass_text
#define serialize_asset ed__pass_asset
#define serialize_small ed__pass_small
#define section_skip ed__section_skip
#define stream_refuse_value ed__stream_refuse_value

// The linker names of this folder.
#pragma once

#define header_finish ed__header_finish
#define header_read ed__header_read
#define header_write ed__header_write
#define section_begin ed__section_begin
#define section_end ed__section_end
#define section_skip ed__section_skip
#define serialize_asset ed__serialize_asset
#define serialize_bytes ed__serialize_bytes
#define serialize_doubles ed__serialize_doubles
#define serialize_floats ed__serialize_floats
#define serialize_integer ed__serialize_integer
#define serialize_small ed__serialize_small
#define serialize_text ed__serialize_text
#define stream_allocated ed__stream_allocated
#define stream_can_hold ed__stream_can_hold
#define stream_fail ed__stream_fail
#define stream_has_field ed__stream_has_field
#define stream_make ed__stream_make
#define stream_refuse_value ed__stream_refuse_value
#define stream_release ed__stream_release
#define stream_require ed__stream_require

// Errors, and the version.
#ifndef EIDER_STATUS_H
#define EIDER_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ED_VERSION_MAJOR 0
#define ED_VERSION_MINOR 1
#define ED_VERSION_PATCH 0

#if defined(_WIN32) && defined(ED_EXPORTING)
#define ED_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ED_API __attribute__((visibility("default")))
#else
#define ED_API
#endif

#ifdef __cplusplus
#define ED_BEGIN_DECLS extern "C" {
#define ED_END_DECLS }
#else
#define ED_BEGIN_DECLS
#define ED_END_DECLS
#endif

ED_BEGIN_DECLS

// Every status with its meaning. New ones are only ever added at the end.
#define ED_STATUS_TABLE(X)                                                                                   \
    X(ED_OK, "no error")                                                                                     \
    X(ED_ERROR_NULL, "a required pointer or handle is null")                                                 \
    X(ED_ERROR_NOT_FINITE, "a number is NaN or infinite")                                                    \
    X(ED_ERROR_NOT_POSITIVE, "a size, mass or density is not positive")                                      \
    X(ED_ERROR_OUT_OF_RANGE, "a value is outside its range")                                                 \
    X(ED_ERROR_BAD_ROTATION, "a rotation does not have unit length")                                         \
    X(ED_ERROR_ZERO_VECTOR, "a direction has no length")                                                     \
    X(ED_ERROR_FLAT_HULL, "the points of a hull enclose nothing")                                            \
    X(ED_ERROR_STALE_HANDLE, "a handle names something that no longer exists")                               \
    X(ED_ERROR_WRONG_WORLD, "a handle or snapshot belongs to a world with another id")                       \
    X(ED_ERROR_DEF_NOT_INITIALIZED, "a definition was not filled by its init function")                      \
    X(ED_ERROR_WRONG_BODY_TYPE, "the call does not apply to this type of body")                              \
    X(ED_ERROR_SAME_BODY, "two different bodies are needed")                                                 \
    X(ED_ERROR_UNSUPPORTED, "this build or this processor cannot do that")                                   \
    X(ED_ERROR_OUT_OF_MEMORY, "out of memory")                                                               \
    X(ED_ERROR_LIMIT, "the world holds as many of these as it can")                                          \
    X(ED_ERROR_DIVERGED, "a body left the range that can be simulated, and was disabled")                    \
    X(ED_ERROR_CORRUPT, "the world's internal state is inconsistent")                                        \
    X(ED_ERROR_FILE, "a file cannot be read or written")                                                     \
    X(ED_ERROR_FORMAT, "a file's content is wrong")                                                          \
    X(ED_ERROR_IN_FLIGHT, "the boomerang is already in flight")                                              \
    X(ED_ERROR_DISABLED, "the body is disabled")                                                             \
    X(ED_ERROR_NOT_A_TRIGGER, "the shape is not a trigger")                                                  \
    X(ED_ERROR_OPEN_MESH, "a mesh encloses no volume")                                                       \
    X(ED_ERROR_WAVES_LOOP, "waves are so steep that their crests would loop")                                \
    X(ED_ERROR_BUSY, "the world cannot be changed from inside one of its callbacks")                         \
    X(ED_ERROR_BAD_POLYGON, "a polygon crosses itself, or has a hole out of place")                          \
    X(ED_ERROR_NOT_A_CHARACTER, "the body is not a character")                                               \
    X(ED_ERROR_LIMITS_REVERSED, "a limit's lower bound is above its upper one")                              \
    X(ED_ERROR_WRONG_AXIS, "the joint cannot move on that axis")                                             \
    X(ED_ERROR_WRONG_JOINT_TYPE, "the call does not apply to this type of joint")                            \
    X(ED_ERROR_SAME_JOINT, "two different joints are needed")                                                \
    X(ED_ERROR_BAD_SKELETON, "the bones of a skeleton do not form one tree")

// The result of a call. ED_STATUS_TABLE has the meaning of each value.
typedef enum ed_status {
#define ED_STATUS_ENUMERATOR(name, text) name,
    ED_STATUS_TABLE(ED_STATUS_ENUMERATOR)
#undef ED_STATUS_ENUMERATOR
} ed_status;

// A failure's status and message. Calls with no world take an optional pointer to an error, and fill it on
// success too.
typedef struct ed_error {
    ed_status status;
    char message[508]; // UTF-8; names the call, the argument and the cause
} ed_error;

// A diagnostic callback is told of every failed call on a world, on the calling thread, just before that call
// returns.
typedef void ed_diagnostic_fn(void *context, const ed_error *error);

// Returns the enumerator's own name, such as "ED_ERROR_STALE_HANDLE".
ED_API const char *ed_status_name(ed_status status);

// Returns the status's meaning, from ED_STATUS_TABLE.
ED_API const char *ed_status_text(ed_status status);

// Returns the linked library's version, as "major.minor.patch".
ED_API const char *ed_version(void);

ED_END_DECLS

#endif

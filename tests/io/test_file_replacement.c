// Saves and scene files replace a file in the same way. Each test runs on both, in a folder of its own.
// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): it asks for POSIX, and syscall
#define _GNU_SOURCE

#include "support/check.h"
#include "support/runner.h"

#include <dirent.h>
#include <eider/io.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define edn_world_write_scene DIM_PUBLIC(world_write_scene)

// ---- System calls that fail on demand. These take the place of the C library's in the whole program.

static enum { NO_FAULT, FSYNC_FAULT, RENAME_FAULT, LINK_FAULT } fault;

#ifdef __linux__
#include <sys/syscall.h>

static int fail_with(int error) {
    errno = error;
    return -1;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved
int fsync(int file) {
    return fault == FSYNC_FAULT ? fail_with(EIO) : (int)syscall(SYS_fsync, file);
}

int rename(const char *from, const char *to) {
    return fault == RENAME_FAULT ? fail_with(EIO) : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    if (fault == LINK_FAULT) return fail_with(EPERM);
    return (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif

// ---- The folder, and the two writers

static edn_world *world;
static bool writes_scene;
static char folder[32];

static ed_status write_to(const char *path) {
    return writes_scene ? edn_world_write_scene(world, path, NULL, NULL) : edn_world_save_file(world, path);
}

static int enter_folder(void **state) {
    writes_scene = *state != NULL;
    edn_world_def def;
    edn_world_def_init(&def);
    def.diagnostic = NULL;
    def.thread_count = 1;
    world = edn_world_create(&def, NULL);
    (void)snprintf(folder, sizeof folder, "replacement-XXXXXX");
    return world && mkdtemp(folder) ? chdir(folder) : -1;
}

// Counts the entries of the test's folder, and removes them if asked to.
static size_t visit_files(bool removes) {
    DIR *listing = opendir(".");
    size_t count = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        if (removes) (void)remove(entry->d_name);
        ++count;
    }
    if (listing) closedir(listing);
    return count;
}

static int leave_folder(void **state) {
    (void)state;
    fault = NO_FAULT;
    edn_world_destroy(world);
    visit_files(true);
    return chdir("..") == 0 ? rmdir(folder) : -1;
}

static void make_old(const char *path) {
    const int file = open(path, O_WRONLY | O_CREAT, 0666);
    assert_int_equal(write(file, "old", 3), 3);
    assert_int_equal(close(file), 0);
}

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void assert_written(const char *path) {
    assert_true(S_ISREG(status_of(path).st_mode));
    if (!writes_scene) {
        assert_int_equal(edn_world_load_file(world, path), ED_OK);
        return;
    }
    ed_scene *scene = ed_scene_load(path, NULL, NULL);
    assert_non_null(scene);
    ed_scene_destroy(scene);
}

static void assert_only_the_old_file(void) {
    assert_int_equal(status_of("file").st_size, 3);
    assert_int_equal(visit_files(false), 1);
}

// ---- Links and names

static void a_chain_of_relative_links_is_followed(void **state) {
    (void)state;
    make_old("file");
    assert_int_equal(mkdir("inner", 0777), 0);
    assert_int_equal(symlink("../file", "inner/second"), 0);
    assert_int_equal(symlink("inner/second", "first"), 0);
    assert_int_equal(write_to("first"), ED_OK);
    assert_true(S_ISLNK(status_of("first").st_mode) && S_ISLNK(status_of("inner/second").st_mode));
    assert_written("file");
    assert_int_equal(remove("inner/second"), 0);
    assert_int_equal(visit_files(false), 3);
}

static void a_dangling_link_gets_its_target(void **state) {
    (void)state;
    char here[2048];
    char target[4096];
    assert_non_null(getcwd(here, sizeof here));
    (void)snprintf(target, sizeof target, "%s/file", here);
    assert_int_equal(symlink(target, "link"), 0);
    assert_int_equal(write_to("./link"), ED_OK);
    assert_true(S_ISLNK(status_of("link").st_mode));
    assert_written("file");
}

static void a_link_that_leads_nowhere_is_refused_and_kept(void **state) {
    (void)state;
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_int_equal(symlink("no_folder/file", "lost"), 0);
    assert_int_equal(write_to("loop"), ED_ERROR_FILE);
    assert_int_equal(write_to("lost"), ED_ERROR_FILE);
    assert_true(S_ISLNK(status_of("loop").st_mode) && S_ISLNK(status_of("lost").st_mode));
    assert_int_equal(visit_files(false), 2);
}

static void the_longest_names_are_written(void **state) {
    (void)state;
    const long longest = pathconf(".", _PC_NAME_MAX);
    char name[1024] = {0};
    assert_in_range(longest, 2, sizeof name - 2);
    memset(name, 'n', (size_t)longest - 1);
    for (long length = longest - 1; length <= longest; name[length++] = 'n') {
        assert_int_equal(write_to(name), ED_OK);
        assert_int_equal(write_to(name), ED_OK);
        assert_written(name);
    }
    assert_int_equal(write_to(name), ED_ERROR_FILE);
    assert_int_equal(write_to(""), ED_ERROR_FILE);
    assert_int_equal(visit_files(false), 2);
}

static void another_writers_temporary_file_is_left_alone(void **state) {
    (void)state;
    make_old(".eider-0.tmp");
    assert_int_equal(write_to("file"), ED_OK);
    assert_written("file");
    assert_int_equal(status_of(".eider-0.tmp").st_size, 3);
    assert_int_equal(visit_files(false), 2);
}

// ---- Permissions and kinds of file

static void permissions_are_kept_or_follow_the_umask(void **state) {
    (void)state;
    make_old("file");
    assert_int_equal(chmod("file", 0646), 0);
    const mode_t usual = umask(027);
    const bool are_written = write_to("file") == ED_OK && write_to("new") == ED_OK;
    umask(usual);
    assert_true(are_written);
    assert_int_equal(status_of("file").st_mode & 0777, 0646);
    assert_int_equal(status_of("new").st_mode & 0777, 0640);
}

// A scene may go down a pipe, but a save may not.
static void folders_and_pipes_are_never_replaced(void **state) {
    (void)state;
    assert_int_equal(mkdir("inner", 0777), 0);
    assert_int_equal(mkfifo("pipe", 0666), 0);
    assert_int_equal(symlink("pipe", "link"), 0);
    const int end = open("pipe", O_RDONLY | O_NONBLOCK);
    char first = 0;
    assert_int_equal(write_to("inner"), ED_ERROR_FILE);
    assert_int_equal(write_to("link"), writes_scene ? ED_OK : ED_ERROR_FILE);
    assert_int_equal(read(end, &first, 1), writes_scene);
    assert_int_equal(close(end), 0);
    assert_true(S_ISDIR(status_of("inner").st_mode) && S_ISFIFO(status_of("pipe").st_mode));
    assert_int_equal(visit_files(false), 3);
}

// ---- Failures

// Writes in a child process whose files may have 10 bytes, and returns its wait status. SIGXFSZ goes to
// `handler`.
static int write_with_a_full_disk(void (*handler)(int)) {
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXFSZ, handler);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, 10});
        _exit((int)write_to("file"));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void a_failed_write_leaves_only_the_old_file(void **state) {
    (void)state;
    make_old("file");
    const int status = write_with_a_full_disk(SIG_IGN);
    assert_int_equal(WEXITSTATUS(status), ED_ERROR_FILE);
    assert_only_the_old_file();
}

#ifdef __linux__
static void kill_this_process(int number) {
    (void)number;
    (void)raise(SIGKILL);
}

static void a_killed_process_leaves_only_the_old_file(void **state) {
    (void)state;
    const int unnamed = open(".", O_TMPFILE | O_WRONLY, 0600);
    if (unnamed < 0) skip();
    assert_int_equal(close(unnamed), 0);
    make_old("file");
    const int status = write_with_a_full_disk(kill_this_process);
    assert_true(WIFSIGNALED(status));
    assert_only_the_old_file();
}

static void a_failed_flush_or_rename_leaves_only_the_old_file(void **state) {
    (void)state;
    make_old("file");
    fault = FSYNC_FAULT;
    assert_int_equal(write_to("file"), ED_ERROR_FILE);
    assert_only_the_old_file();
    fault = RENAME_FAULT;
    assert_int_equal(write_to("file"), ED_ERROR_FILE);
    assert_only_the_old_file();
}

// This takes the path that other systems always do.
static void a_file_system_without_hard_links_is_written(void **state) {
    (void)state;
    make_old("file");
    fault = LINK_FAULT;
    assert_int_equal(write_to("file"), ED_OK);
    assert_written("file");
    assert_int_equal(visit_files(false), 1);
}
#endif

// clang-format off
#define FOR_BOTH(test)                                                                                       \
    {#test " (save)", test, enter_folder, leave_folder, NULL},                                               \
    {#test " (scene)", test, enter_folder, leave_folder, &writes_scene}
// clang-format on

int test_file_replacement(void) {
    const struct CMUnitTest tests[] = {
        FOR_BOTH(a_chain_of_relative_links_is_followed),
        FOR_BOTH(a_dangling_link_gets_its_target),
        FOR_BOTH(a_link_that_leads_nowhere_is_refused_and_kept),
        FOR_BOTH(the_longest_names_are_written),
        FOR_BOTH(another_writers_temporary_file_is_left_alone),
        FOR_BOTH(permissions_are_kept_or_follow_the_umask),
        FOR_BOTH(folders_and_pipes_are_never_replaced),
        FOR_BOTH(a_failed_write_leaves_only_the_old_file),
#ifdef __linux__
        FOR_BOTH(a_killed_process_leaves_only_the_old_file),
        FOR_BOTH(a_failed_flush_or_rename_leaves_only_the_old_file),
        FOR_BOTH(a_file_system_without_hard_links_is_written),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The linker names of this folder.
#pragma once

#define thread_pool_create ed__thread_pool_create
#define thread_pool_destroy ed__thread_pool_destroy
#define thread_pool_jobs ed__thread_pool_jobs
#define spin_wait ed__spin_wait
#define scheduler_create ed__scheduler_create
#define scheduler_destroy ed__scheduler_destroy
#define scheduler_for ed__scheduler_for
#define scheduler_release_helpers ed__scheduler_release_helpers

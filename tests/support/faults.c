/* Loaded into the program with LD_PRELOAD, it spoils the calls that change the disk.
 *
 * FAULT=kill kills the program just before call number FAULT_AT, FAULT=fail lets that one call
 * fail, and FAULT=nosync lets every sync fail. The calls count from 1. The file FAULT_NOTE is made
 * when a fault has happened. Otherwise a sync does nothing, since a kill leaves the caches whole. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static atomic_int calls;

static int fails(int is_sync) {
    const char *fault = getenv("FAULT");
    int is_due = strcmp(fault, "nosync") == 0 ? is_sync : ++calls == atoi(getenv("FAULT_AT"));
    if (!is_due) return 0;
    close(open(getenv("FAULT_NOTE"), O_WRONLY | O_CREAT, 0600));
    if (strcmp(fault, "kill") == 0) raise(SIGKILL);
    errno = is_sync ? EIO : ENOSPC;
    return 1;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t at) {
    return fails(0) ? -1 : REAL(pwrite64)(file, bytes, count, at);
}

int unlink(const char *path) {
    return fails(0) ? -1 : REAL(unlink)(path);
}

int rename(const char *from, const char *to) {
    return fails(0) ? -1 : REAL(rename)(from, to);
}

int fsync(int file) {
    return fails(1) ? -1 : 0;
}

int fdatasync(int file) {
    return fails(1) ? -1 : 0;
}

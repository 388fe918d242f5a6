/* Interferes with the library's system calls, which the linker routes through faults.c. */
#ifndef VLK_TESTS_OS_FAULTS_H
#define VLK_TESTS_OS_FAULTS_H

#include <stdbool.h>
#include <stddef.h>

/* Calls are counted from 1, and 0 turns a fault off. */
typedef struct fault_plan {
    size_t fail_at;
    const char *fail_named; /* every call of this name */
    int number;             /* the errno of a failed call */
    size_t kill_at;
    size_t most_bytes; /* for each read and write */
    size_t disk_space; /* writes past it fail with ENOSPC */
} fault_plan;

typedef struct fault_record {
    size_t calls;
    const char *failed; /* the name of the last call made to fail, or NULL */
    char trace[512];    /* the names of the first calls, each followed by a space */
} fault_record;

void start_faults(fault_plan plan);
fault_record stop_faults(void);

#endif

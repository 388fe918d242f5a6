/* Runs a job on each file on several threads, and prints the results in order. */
#include "tools/project/runner.h"

#include "tools/cli/system.h"

#include <stdlib.h>

/* No new file is started while this much waits behind a slow one, or for a slow reader. */
enum {
    MOST_WAITING_FILES = 1024,
    MOST_WAITING_BYTES = 16 << 20
};

typedef struct job_result {
    tool_output output;
    bool ready;
} job_result;

typedef struct file_runner {
    const file_list *list;
    file_job *job;
    const void *context;
    /* The rest is guarded by the lock. */
    tool_output *total;
    job_result *results; /* a ring, by the file's place in the list */
    size_t started;
    size_t printed;
    size_t waiting_bytes;
    bool printing;
    bool stopped;
} file_runner;

static size_t buffered_bytes(const tool_output *output)
{
    return output->out.text.capacity + output->err.text.capacity;
}

static job_result *result_of(const file_runner *runner, size_t index)
{
    return &runner->results[index % MOST_WAITING_FILES];
}

static bool take_file(file_runner *runner, size_t *index)
{
    while (!runner->stopped && runner->started < runner->list->count) {
        if (runner->started - runner->printed < MOST_WAITING_FILES &&
            runner->waiting_bytes < MOST_WAITING_BYTES) {
            *index = runner->started++;
            return true;
        }
        system_wait();
    }
    return false;
}

/* One thread prints at a time, without the lock, while the others go on working. */
static void print_ready_results(file_runner *runner)
{
    if (runner->printing)
        return;
    runner->printing = true;
    for (job_result *next; (next = result_of(runner, runner->printed))->ready; runner->printed++) {
        size_t bytes = buffered_bytes(&next->output);
        system_unlock();
        bool written = output_flush(&next->output);
        system_lock();
        output_raise(runner->total, next->output.status);
        next->ready = false;
        runner->waiting_bytes -= bytes;
        runner->stopped = !written;
        system_wake_all();
    }
    runner->printing = false;
}

static void work(void *context)
{
    file_runner *runner = context;
    system_lock();
    for (size_t index; take_file(runner, &index);) {
        system_unlock();
        tool_output output = output_new();
        runner->job(runner->context, &runner->list->files[index], &output);
        system_lock();
        *result_of(runner, index) = (job_result){output, true};
        runner->waiting_bytes += buffered_bytes(&output);
        print_ready_results(runner);
    }
    system_unlock();
}

void run_on_files(const file_list *list, unsigned threads, file_job *job, const void *context,
                  tool_output *total)
{
    file_runner runner = {.list = list, .job = job, .context = context, .total = total};
    runner.results = must_have(calloc(MOST_WAITING_FILES, sizeof *runner.results));
    runner.stopped = !output_flush(total);
    if (threads == 0)
        threads = system_core_count();
    system_run_threads(list->count < threads ? (unsigned)list->count : threads, work, &runner);
    free(runner.results);
}

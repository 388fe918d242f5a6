/* Runs each test in an empty folder of its own. */
#ifndef VLK_TESTS_OS_SANDBOX_H
#define VLK_TESTS_OS_SANDBOX_H

#include <criterion/criterion.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <valkor/valkor.h>

#define OLD_TEXT "{\n  :Version: 1\n}\n"
#define NEW_TEXT "{\n  :Version: 2\n  :Name: \"Crate\"\n}\n"

enum {
    ORDINARY_ID = 65534
};

void enter_sandbox(void);
void leave_sandbox(void);
#define SANDBOXED_SUITE(name)                                                                      \
    TestSuite(name, .init = enter_sandbox, .fini = leave_sandbox, .timeout = 120)

/* Under root, these act as an ordinary user from here on, and go back. */
void give_up_root(void);
void regain_root(void);

void put_file(const char *path, const char *text);
bool file_holds(const char *path, const char *text);
struct stat status_of(const char *path); /* of a link itself */
mode_t mode_of(const char *path);
size_t count_entries(const char *folder);
size_t count_descriptors(void);

/* Valid text of exactly `size` bytes. The caller frees it. */
char *large_text(size_t size);

/* Forks a child that ends with _exit. */
pid_t start_child(void);
int wait_for(pid_t child);

bool save(const char *path, const char *text, vlk_error *error);
void expect_saved(const char *path, const char *text);
/* Saves NEW_TEXT, and expects "PATH: error: REASON". */
void expect_refused(const char *path, const char *reason);

#endif

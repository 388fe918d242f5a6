#include "shell.h"

TOOL_SUITE(files);

Test(files, a_folder_is_searched_in_order_without_its_dot_folders)
{
    put("b.vlk", UNTIDY);
    put("a/z.lyr", UNTIDY);
    put("C.VLK", UNTIDY);
    put("d.vlk/e.vlk", UNTIDY);
    put("notes.txt", UNTIDY);
    put("xvlk", UNTIDY);
    put(".git/f.vlk", UNTIDY);
    expect_output("vlkfmt --check .", 1, "C.VLK\na/z.lyr\nb.vlk\nd.vlk/e.vlk\n");
    expect_output("vlkfmt --check .git/ notes.txt", 1, ".git/f.vlk\nnotes.txt\n");
    expect_output("vlkfmt --check --ext txt,.lyr .", 1, "a/z.lyr\nnotes.txt\n");
}

Test(files, finding_nothing_is_trouble)
{
    put("empty/notes.txt", "");
    put("full/a.vlk", TIDY);
    expect_refusal("ln -s . empty/loop && vlkcheck empty", 2, "empty: error: found no files");
    expect_refusal("vlkfmt --check full empty", 2, "empty: error: found no files");
    expect_output("vlkcheck full . full", 0, "");
}

Test(files, link_loops_end_and_a_file_is_handled_once_under_its_own_name)
{
    put("real/x.vlk", UNTIDY);
    put("../outside/y.vlk", UNTIDY);
    expect_output("ln -s real alias && ln -s .. real/up && ln -s real/x.vlk a.vlk &&"
                  "ln -s self self && ln -s ../outside beyond &&"
                  "vlkfmt --check . real ./real/x.vlk a.vlk",
                  1, "real/x.vlk\nbeyond/y.vlk\n");
}

Test(files, a_pipe_in_a_folder_is_passed_over)
{
    put("a.vlk", TIDY);
    expect_output("mkfifo pipe.vlk .valkor && ln -s pipe.vlk link.vlk && vlkcheck .", 0, "");
}

Test(files, a_broken_link_is_reported_unless_it_is_an_editors_lock)
{
    put("a.vlk", TIDY);
    expect_output("ln -s nowhere '.#a.vlk' && vlkcheck .", 0, "");
    expect_refusal("ln -s nowhere b.vlk && vlkcheck .", 2, "b.vlk: error: ");
}

Test(files, the_order_of_output_does_not_depend_on_threads)
{
    /* A slow first file, and more after it than the runner lets wait. */
    expect_output("awk 'BEGIN { printf \"[\"; while (n++ < 300000) printf \"1,\"; print \"]\" }'"
                  " > 0.vlk",
                  0, "");
    for (int i = 1; i <= 1500; i++) {
        char name[32];
        char text[32];
        snprintf(name, sizeof name, "%04d.vlk", i);
        snprintf(text, sizeof text, i % 100 ? "[%d,0]\n" : "[%d 0]\n", i);
        put(name, text);
    }
    expect_output("vlkfmt -j 1 . > one 2>&1", 1, "");
    expect_output("vlkfmt -j 7 . > many 2>&1", 1, "");
    expect_output("cmp one many && grep -c ', 0]' many", 0, "1485\n");
    expect_part(contents("many"), "[98, 0]\n[99, 0]\n0100.vlk:1:6: error: ");
}

Test(files, a_pipe_is_not_rewritten)
{
    put("a.vlk", TIDY);
    expect_output("mkfifo pipe.vlk", 0, "");
    expect_refusal("vlk set pipe.vlk A 2", 2, "cannot rewrite a pipe or device");
    expect_refusal("vlk merge a.vlk pipe.vlk a.vlk", 2, "cannot be rewritten; give -p");
    expect_output("test -p pipe.vlk", 0, "");
}

Test(files, no_command_rewrites_a_read_only_file)
{
    put("base.vlk", UNTIDY);
    put("theirs.vlk", "{:A:2}\n");
    expect_output("cp base.vlk a.vlk && chmod a-w a.vlk", 0, "");
    const char *const commands[] = {"vlkfmt -w a.vlk", "vlk set a.vlk A 2",
                                    "vlk convert theirs.vlk a.vlk",
                                    "vlk merge base.vlk a.vlk theirs.vlk"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        expect_refusal(commands[i], 2, "a.vlk: error: cannot write: the file is read-only");
    cr_expect_str_eq(contents("a.vlk"), UNTIDY);
    expect_output("ls -A", 0, "a.vlk\nbase.vlk\ntheirs.vlk\n");
}

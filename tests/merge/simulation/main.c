/* The simulation as a program, for ./dev simulate:
 *
 *   merge COUNT    merges with the library, and fails if it breaks a promise
 *   export COUNT   prints the same files as three branches, for git fast-import
 *   judge COUNT    reads their merged versions, from git cat-file --batch
 *   show SEED      prints one scenario, and its merge */
#include "merge/invariants.h"
#include "simulation.h"

static const char *const kind_names[DATA_KINDS] = {
    "Levels with ids", "Levels with keys", "Levels without ids",
    "Tables",          "Flat grids",       "Grids of rows",
    "Meshes"};

static void export_branches(uint64_t count)
{
    static const char *const branches[] = {"base", "ours", "theirs"};
    for (int version = 0; version < VERSIONS; version++) {
        printf("commit refs/heads/%s\ncommitter simulation <> 0 +0000\ndata 0\n%s",
               branches[version], version == BASE ? "" : "from refs/heads/base\n");
        for (uint64_t seed = 0; seed < count; seed++) {
            scenario s = make_scenario(seed);
            printf("M 100644 inline %06u/%03u\ndata %zu\n%s\n", (unsigned)(seed / 1000),
                   (unsigned)(seed % 1000), s.texts[version].size, s.texts[version].data);
            free_scenario(&s);
        }
    }
}

static verdict judge_next_blob(const scenario *s, vlk_buffer *merged)
{
    char header[128];
    const char *last_word = fgets(header, sizeof header, stdin) ? strrchr(header, ' ') : NULL;
    size_t size = last_word ? strtoul(last_word, NULL, 10) + 1 : 0;
    merged->size = 0;
    if (size == 0 || !vlk__buffer_reserve(merged, size) ||
        fread(merged->data, 1, size, stdin) != size)
        abort();
    return judge_result(s, (vlk_text){merged->data, size});
}

static bool count_verdicts(uint64_t count, bool is_own)
{
    size_t counts[DATA_KINDS][VERDICTS] = {0};
    vlk_buffer merged = {0};
    bool holds = true;
    for (uint64_t seed = 0; seed < count; seed++) {
        scenario s = make_scenario(seed);
        verdict found = is_own ? judge_merge(&s, &merged) : judge_next_blob(&s, &merged);
        bool breaks =
            is_own && (found == WRONG || (found == NEEDLESS_CONFLICT && s.kind == LEVEL_WITH_IDS));
        if (counts[s.kind][found]++ < 5 && breaks)
            printf("seed %u: %s: %s\n", (unsigned)seed, kind_names[s.kind],
                   found == WRONG ? "wrong" : "needless conflict");
        holds &= !breaks;
        free_scenario(&s);
    }
    vlk_buffer_free(&merged);
    printf("%-20s%9s%9s%9s%9s%9s\n", is_own ? "vlk merge" : "git", "right", "conflict", "needless",
           "hidden", "wrong");
    for (int kind = 0; kind < DATA_KINDS; kind++) {
        printf("%-20s", kind_names[kind]);
        for (int found = 0; found < VERDICTS; found++)
            printf("%9zu", counts[kind][found]);
        printf("\n");
    }
    return holds;
}

static void show_scenario(uint64_t seed)
{
    scenario s = make_scenario(seed);
    vlk_buffer merged = {0};
    judge_merge(&s, &merged);
    printf("-- base\n%s-- ours\n%s-- theirs\n%s-- expected\n%s-- merged\n%s", s.texts[BASE].data,
           s.texts[OURS].data, s.texts[THEIRS].data, s.conflicts ? "a conflict\n" : s.expected.data,
           buffer_text(&merged).data);
    vlk_buffer_free(&merged);
    free_scenario(&s);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    uint64_t number = strtoull(argv[2], NULL, 10);
    if (strcmp(argv[1], "export") == 0)
        export_branches(number);
    else if (strcmp(argv[1], "show") == 0)
        show_scenario(number);
    else
        return !count_verdicts(number, strcmp(argv[1], "merge") == 0);
    return 0;
}

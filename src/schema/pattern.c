/* Compiles a regular expression to a nondeterministic automaton, by Thompson's construction, and
 * runs all of its states at once.
 *
 *   Choice   = Sequence ( "|" Sequence )*
 *   Sequence = ( Atom Repeat? )*
 *   Atom     = "(" Choice ")" | "[" Class "]" | "." | "^" | "$" | Character
 */
#include "schema/pattern.h"

#include "base/memory.h"
#include "base/text.h"

#include <utf8proc.h>

enum {
    PATTERN_MOST_STEPS = 2048,
    PATTERN_MOST_GROUPS = 8, /* in one another */
    PATTERN_UNLIMITED = -1
};

typedef enum pattern_operation {
    PATTERN_IN,     /* takes a character in one of the `a` ranges that follow */
    PATTERN_NOT_IN, /* or in none */
    PATTERN_RANGE,  /* from `a` to `b` */
    PATTERN_SPLIT,  /* goes on both with the next step and `a` steps from here */
    PATTERN_JUMP,   /* only with the latter */
    PATTERN_START,
    PATTERN_END
} pattern_operation;

/* Distances are relative, so that steps can be moved and copied. */
typedef struct vlk__pattern_step {
    pattern_operation operation;
    int32_t a, b;
} vlk__pattern_step;

typedef struct pattern_reader {
    vlk_text rest;
    vlk__pattern_step *steps;
    int32_t count;
    const char *fault;
} pattern_reader;

static int32_t take_code_point(vlk_text *text)
{
    utf8proc_int32_t code_point = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text->data,
                                             text->size < 4 ? (int)text->size : 4, &code_point);
    size_t taken = size > 0 ? (size_t)size : 1;
    *text = (vlk_text){text->data + taken, text->size - taken};
    return code_point;
}

/* ---- Compiling ------------------------------------------------------------------------------ */

static void refuse_pattern(pattern_reader *reader, const char *fault)
{
    if (!reader->fault)
        reader->fault = fault;
    reader->rest.size = 0;
}

static bool pattern_goes_on_with(const pattern_reader *reader, const char *marks)
{
    return reader->rest.size > 0 && vlk__text_has(vlk__text(marks), reader->rest.data[0]);
}

static bool take_pattern_mark(pattern_reader *reader, const char *mark)
{
    size_t size = vlk__text_starts(reader->rest, mark) ? strlen(mark) : 0;
    reader->rest = (vlk_text){reader->rest.data + size, reader->rest.size - size};
    return size > 0;
}

static bool pattern_has_room(pattern_reader *reader, int32_t more)
{
    if (more > PATTERN_MOST_STEPS - reader->count)
        refuse_pattern(reader, "it is too large; limit the length with string(1..500) instead");
    return !reader->fault;
}

static void insert_pattern_step(pattern_reader *reader, int32_t place, vlk__pattern_step step)
{
    if (!pattern_has_room(reader, 1))
        return;
    memmove(reader->steps + place + 1, reader->steps + place,
            (size_t)(reader->count++ - place) * sizeof step);
    reader->steps[place] = step;
}

static void add_pattern_step(pattern_reader *reader, pattern_operation operation, int32_t a,
                             int32_t b)
{
    insert_pattern_step(reader, reader->count, (vlk__pattern_step){operation, a, b});
}

/* Adds the ranges of \d, \w or \s, if one of those is next. */
static bool read_named_class(pattern_reader *reader, bool is_capital)
{
    static const struct {
        char names[2][3];
        char ranges[9];
    } classes[] = {
        {{"\\d", "\\D"}, "09"}, {{"\\w", "\\W"}, "09AZ__az"}, {{"\\s", "\\S"}, "\t\r  "}};
    for (size_t i = 0; i < VLK_COUNT_OF(classes); i++) {
        if (!take_pattern_mark(reader, classes[i].names[is_capital]))
            continue;
        for (const char *range = classes[i].ranges; *range; range += 2)
            add_pattern_step(reader, PATTERN_RANGE, range[0], range[1]);
        return true;
    }
    return false;
}

static int32_t read_pattern_character(pattern_reader *reader)
{
    if (take_pattern_mark(reader, "\\n"))
        return '\n';
    if (take_pattern_mark(reader, "\\r"))
        return '\r';
    if (take_pattern_mark(reader, "\\t"))
        return '\t';
    if (take_pattern_mark(reader, "\\") &&
        !pattern_goes_on_with(reader, " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"))
        refuse_pattern(reader, "after \\ comes a punctuation mark or one of d, w, s, n, r and t");
    return reader->rest.size > 0 ? take_code_point(&reader->rest) : 0;
}

static void read_bracketed_class(pattern_reader *reader)
{
    do {
        if (reader->rest.size == 0 || pattern_goes_on_with(reader, "[]"))
            refuse_pattern(reader, "a [ needs characters and a ]; write \\[ or \\] for a bracket");
        if (read_named_class(reader, false))
            continue;
        int32_t low = read_pattern_character(reader);
        bool is_range = !vlk__text_starts(reader->rest, "-]") && take_pattern_mark(reader, "-");
        int32_t high = is_range ? read_pattern_character(reader) : low;
        if (high < low)
            refuse_pattern(reader, "a range has its lower end first, as in [a-z]");
        add_pattern_step(reader, PATTERN_RANGE, low, high);
    } while (!reader->fault && !take_pattern_mark(reader, "]"));
}

/* Any atom that takes one character. */
static void read_pattern_class(pattern_reader *reader)
{
    int32_t start = reader->count;
    bool is_negated = vlk__text_starts(reader->rest, "[^");
    if (take_pattern_mark(reader, "[^") || take_pattern_mark(reader, "[")) {
        read_bracketed_class(reader);
    } else if (take_pattern_mark(reader, ".") || read_named_class(reader, true)) {
        is_negated = true;
    } else if (!read_named_class(reader, false)) {
        int32_t character = read_pattern_character(reader);
        add_pattern_step(reader, PATTERN_RANGE, character, character);
    }
    insert_pattern_step(
        reader, start,
        (vlk__pattern_step){is_negated ? PATTERN_NOT_IN : PATTERN_IN, reader->count - start, 0});
}

static int32_t read_repeat_count(pattern_reader *reader)
{
    int32_t count = PATTERN_UNLIMITED;
    while (pattern_goes_on_with(reader, "0123456789") && pattern_has_room(reader, count))
        count = (count < 0 ? 0 : count * 10) + take_code_point(&reader->rest) - '0';
    return count;
}

/* Repeats the steps from `start` on. */
static void repeat_pattern_steps(pattern_reader *reader, int32_t start, int32_t least, int32_t most)
{
    int32_t size = reader->count - start;
    int32_t copies = most != PATTERN_UNLIMITED ? most : least + (least == 0);
    if (copies == 0)
        reader->count = start;
    if (copies == 0 || size == 0 || !pattern_has_room(reader, (copies - 1) * size))
        return;
    for (int32_t i = 1; i < copies; i++, reader->count += size)
        memcpy(reader->steps + reader->count, reader->steps + start,
               (size_t)size * sizeof *reader->steps);
    if (most == PATTERN_UNLIMITED)
        add_pattern_step(reader, PATTERN_SPLIT, -size, 0);
    for (int32_t place = start + (copies - 1) * size; place >= start + least * size; place -= size)
        insert_pattern_step(reader, place,
                            (vlk__pattern_step){PATTERN_SPLIT, reader->count - place + 1, 0});
}

static void read_pattern_repeat(pattern_reader *reader, int32_t start)
{
    if (take_pattern_mark(reader, "*")) {
        repeat_pattern_steps(reader, start, 0, PATTERN_UNLIMITED);
    } else if (take_pattern_mark(reader, "+")) {
        repeat_pattern_steps(reader, start, 1, PATTERN_UNLIMITED);
    } else if (take_pattern_mark(reader, "?")) {
        repeat_pattern_steps(reader, start, 0, 1);
    } else if (take_pattern_mark(reader, "{")) {
        int32_t least = read_repeat_count(reader);
        int32_t most = take_pattern_mark(reader, ",") ? read_repeat_count(reader) : least;
        if (!take_pattern_mark(reader, "}") || least < 0 || (most >= 0 && most < least))
            refuse_pattern(reader, "write a count like {3}, {1,8} or {2,}, or \\{ for a brace");
        else
            repeat_pattern_steps(reader, start, least, most);
    }
}

static void read_pattern_choice(pattern_reader *reader, int depth);

static void read_pattern_atom(pattern_reader *reader, int depth)
{
    if (take_pattern_mark(reader, "(?:") || take_pattern_mark(reader, "(")) {
        if (depth == PATTERN_MOST_GROUPS)
            refuse_pattern(reader, "at most 8 groups may stand in one another");
        read_pattern_choice(reader, depth + 1);
        if (!take_pattern_mark(reader, ")"))
            refuse_pattern(reader, "add the )");
    } else if (take_pattern_mark(reader, "^")) {
        add_pattern_step(reader, PATTERN_START, 0, 0);
    } else if (take_pattern_mark(reader, "$")) {
        add_pattern_step(reader, PATTERN_END, 0, 0);
    } else if (pattern_goes_on_with(reader, "*+?{")) {
        refuse_pattern(reader, "*, +, ? and { follow what they repeat; write .* for any text");
    } else {
        read_pattern_class(reader);
    }
}

static void read_pattern_sequence(pattern_reader *reader, int depth)
{
    while (reader->rest.size > 0 && !pattern_goes_on_with(reader, "|)")) {
        int32_t start = reader->count;
        read_pattern_atom(reader, depth);
        read_pattern_repeat(reader, start);
    }
}

static void read_pattern_choice(pattern_reader *reader, int depth)
{
    int32_t start = reader->count;
    read_pattern_sequence(reader, depth);
    while (take_pattern_mark(reader, "|")) {
        insert_pattern_step(reader, start,
                            (vlk__pattern_step){PATTERN_SPLIT, reader->count - start + 2, 0});
        int32_t next = reader->count;
        read_pattern_sequence(reader, depth);
        insert_pattern_step(reader, next,
                            (vlk__pattern_step){PATTERN_JUMP, reader->count - next + 1, 0});
    }
}

const vlk__pattern *vlk__pattern_compile(vlk__schema_arena *arena, vlk_text source,
                                         const char **fault)
{
    size_t room = PATTERN_MOST_STEPS * sizeof(vlk__pattern_step);
    pattern_reader reader = {.rest = source, .steps = vlk__allocate(&arena->allocator, room)};
    *fault = NULL;
    if (!reader.steps) {
        arena->out_of_memory = true;
        return NULL;
    }
    read_pattern_choice(&reader, 0);
    if (reader.rest.size > 0)
        refuse_pattern(&reader, "a ) has no (; write \\) for a bracket");
    size_t count = (size_t)reader.count;
    vlk__pattern *pattern = vlk__schema_allocate(arena, 1, sizeof *pattern);
    vlk__pattern_step *steps = vlk__schema_allocate(arena, count, sizeof *steps);
    if (pattern && steps)
        *pattern =
            (vlk__pattern){source, memcpy(steps, reader.steps, count * sizeof *steps), count};
    vlk__release(&arena->allocator, reader.steps, room);
    *fault = reader.fault;
    return steps && !reader.fault ? pattern : NULL;
}

/* ---- Matching ------------------------------------------------------------------------------- */

/* A bit for each step, and one for the end of the pattern. */
typedef struct pattern_states {
    uint8_t bits[PATTERN_MOST_STEPS / 8 + 1];
} pattern_states;

/* Returns whether it is new. */
static bool add_pattern_state(pattern_states *states, size_t step)
{
    uint8_t before = states->bits[step / 8];
    states->bits[step / 8] = (uint8_t)(before | 1U << step % 8);
    return states->bits[step / 8] != before;
}

/* The first from `step` on; more than `count` if there is none. */
static size_t next_pattern_state(const pattern_states *states, size_t step, size_t count)
{
    while (step <= count && !(states->bits[step / 8] >> step % 8 & 1))
        step = states->bits[step / 8] >> step % 8 ? step + 1 : (step | 7) + 1;
    return step;
}

/* Adds the states that are reached without taking a character. */
static void close_pattern_states(const vlk__pattern *pattern, pattern_states *states, bool at_start,
                                 bool at_end)
{
    for (size_t i = 0; (i = next_pattern_state(states, i, pattern->count)) < pattern->count;) {
        const vlk__pattern_step *step = &pattern->steps[i];
        pattern_operation operation = step->operation;
        size_t target = i + (size_t)step->a;
        if (operation == PATTERN_SPLIT || (operation == PATTERN_START && at_start) ||
            (operation == PATTERN_END && at_end))
            add_pattern_state(states, i + 1);
        bool jumps = operation == PATTERN_SPLIT || operation == PATTERN_JUMP;
        i = jumps && add_pattern_state(states, target) && target < i ? target : i + 1;
    }
}

static bool pattern_step_takes(const vlk__pattern_step *step, int32_t character)
{
    if (step->operation != PATTERN_IN && step->operation != PATTERN_NOT_IN)
        return false;
    bool is_in = false;
    for (int32_t i = 1; i <= step->a && !is_in; i++)
        is_in = character >= step[i].a && character <= step[i].b;
    return is_in == (step->operation == PATTERN_IN);
}

VLK_NOINLINE bool vlk__pattern_matches(const vlk__pattern *pattern, vlk_text text)
{
    size_t count = pattern->count;
    pattern_states sets[2] = {{{1}}};
    pattern_states *states = sets;
    close_pattern_states(pattern, states, true, text.size == 0);
    for (bool is_alive = true; text.size > 0;) {
        if (!is_alive)
            return false;
        int32_t character = take_code_point(&text);
        pattern_states *after = memset(&sets[states == sets], 0, count / 8 + 1);
        is_alive = false;
        for (size_t i = 0; (i = next_pattern_state(states, i, count)) < count; i++)
            if (pattern_step_takes(&pattern->steps[i], character))
                is_alive |= add_pattern_state(after, i + 1 + (size_t)pattern->steps[i].a);
        states = after;
        close_pattern_states(pattern, states, false, text.size == 0);
    }
    return next_pattern_state(states, count, count) == count;
}

/* The first pass of applying a patch: follows the paths of each step, and changes nothing. */
#include "match/digest.h"
#include "patch/patcher.h"
#include "patch/walk.h"
#include "select/select.h"

typedef struct target_search {
    vlk__patcher *p;
    size_t step;
    vlk__map labels;       /* from the name that a :Find: gave to a ref */
    vlk_selection reached; /* by the path so far */
} target_search;

static vlk_value *reached_values(const target_search *s)
{
    return (vlk_value *)(void *)s->reached.memory.data;
}

/* ---- One selector ---- */

static uint64_t selector_subject(vlk__patcher *p, vlk_value container,
                                 const vlk__patch_selector *selector)
{
    return vlk__blend(vlk__sign_selector(&p->finder, selector), vlk__current_ref(container));
}

static const vlk__layer_record *earlier_record(vlk__patcher *p, vlk__record_kind kind,
                                               vlk_value container,
                                               const vlk__patch_selector *selector)
{
    return p->is_layer ? vlk__find_record(p->doc, kind, selector_subject(p, container, selector))
                       : NULL;
}

/* The child is promoted first, since only then are the refs of it and its container final. */
static void record_selector(vlk__patcher *p, vlk__record_kind kind, vlk_value container,
                            const vlk__patch_selector *selector, vlk_value child)
{
    if (p->is_layer && !(vlk__promote_alone(p->doc, child.ref) &&
                         vlk__add_record(p->doc, kind, selector_subject(p, container, selector),
                                         vlk__current_ref(child), vlk_locate_key(p->step.path))))
        p->finder.failed = true;
}

/* Two mods are made against the same base, so an item that the first has changed still answers to
 * the fingerprint by which that found it. */
static vlk__found find_named_child(vlk__patcher *p, vlk_value container,
                                   const vlk__patch_selector *selector)
{
    vlk__found found = vlk__find_child(&p->finder, container, selector);
    if (!selector->has_fingerprint)
        return found;
    const vlk__layer_record *record = earlier_record(p, VLK_RECORD_FOUND, container, selector);
    vlk_value earlier = {p->doc, record ? record->item : 0};
    if (vlk_same(vlk_parent(earlier), container)) {
        found.is_ambiguous |= found.child.ref && !vlk_same(found.child, earlier);
        found.child = earlier;
    } else if (record && selector->count > 0) {
        found.child.ref = 0;
    }
    if (found.child.ref)
        record_selector(p, VLK_RECORD_FOUND, container, selector, found.child);
    return found;
}

static void keep_hint(void *hint, const vlk_finding *finding)
{
    (void)snprintf(hint, VLK_HINT_SIZE, "%s", finding->hint);
}

static void hint_at_missing(vlk__patcher *p, vlk_value container,
                            const vlk__patch_selector *selector, char hint[VLK_HINT_SIZE])
{
    const vlk__layer_record *taken = earlier_record(p, VLK_RECORD_TAKEN, container, selector);
    unsigned long size = (unsigned long)vlk_size(container);
    const char *plural = size == 1 ? "" : "s";
    if (taken)
        (void)snprintf(hint, VLK_HINT_SIZE, "%s:%lu %s it",
                       vlk__snippet(vlk__text(taken->layer->name)).string,
                       (unsigned long)taken->position.line,
                       vlk__resolve(p->doc, taken->item) ? "renamed or moved" : "removed");
    else if (vlk_form_of(container) == VLK_TRUE_VALUE)
        (void)snprintf(hint, VLK_HINT_SIZE, "it is a single value");
    else if (selector->count > 0 && selector->count != size)
        (void)snprintf(hint, VLK_HINT_SIZE,
                       "it has %lu item%s now, not %lu, so they may have shifted; make the patch "
                       "again",
                       size, plural, (unsigned long)selector->count);
    else if (selector->has_fingerprint)
        (void)snprintf(hint, VLK_HINT_SIZE,
                       "that item has no id, and has changed or gone; make the patch again, or "
                       "write [%lu] for whatever is there now",
                       (unsigned long)selector->plain.step.index);
    else if (selector->plain.kind == VLK_SELECTOR_STEP && !vlk__is_key_selector(&selector->plain))
        (void)snprintf(hint, VLK_HINT_SIZE, "it has %lu item%s", size, plural);
    else
        vlk__explain_empty_selection(container, selector->plain.spelling,
                                     &(vlk_log){.callback = keep_hint, .context = hint});
}

static bool refuse_missing(vlk__patcher *p, vlk_value path, vlk_value container,
                           const vlk__patch_selector *selector)
{
    char hint[VLK_HINT_SIZE] = "";
    hint_at_missing(p, container, selector, hint);
    bool may_mean_add = p->step.action == VLK_PATCH_SET && vlk__is_key_selector(&selector->plain) &&
                        vlk_form_of(container) != VLK_VALUE_ARRAY;
    const char *otherwise = may_mean_add
                                ? "a new key needs :Add:"
                                : "if it is gone for good, take this step out of the patch";
    return vlk__fail_in_patch(p->error, VLK_ERROR_MISSING, path, container,
                              hint[0] ? hint : otherwise, "has nothing at %s",
                              vlk__snippet(selector->plain.spelling).string);
}

static bool refuse_ambiguous(vlk__patcher *p, vlk_value path, vlk_value container,
                             const vlk__patch_selector *selector)
{
    return vlk__fail_in_patch(
        p->error, VLK_ERROR_CONFLICT, path, container,
        selector->has_fingerprint ? "give the elements ids, or make the patch again"
                                  : "name one by its index, or write :All: true for all of them",
        "has more than one item that %s could mean", vlk__snippet(selector->plain.spelling).string);
}

/* ---- Paths ---- */

static bool takes_value_away(const vlk__patch_step *step)
{
    return step->action == VLK_PATCH_REMOVE || step->action == VLK_PATCH_RENAME ||
           step->at[VLK_PATCH_INTO].ref ||
           (step->action == VLK_PATCH_MOVE && step->at[VLK_PATCH_AS].ref);
}

/* Two layers that remove the same item agree, so the second has nothing left to do. */
static bool was_removed_already(vlk__patcher *p, vlk_value container,
                                const vlk__patch_selector *selector)
{
    const vlk__layer_record *taken = earlier_record(p, VLK_RECORD_TAKEN, container, selector);
    if (p->step.action != VLK_PATCH_REMOVE || !taken || vlk__resolve(p->doc, taken->item))
        return false;
    char verb[VLK_HINT_SIZE];
    (void)snprintf(verb, sizeof verb, "has %s also removed",
                   vlk__snippet(selector->plain.spelling).string);
    vlk__warn_of_overlap(p, container, taken, verb, "this step has nothing left to do");
    return true;
}

/* As in any selecting path, a Value that lacks the child is left out. But one must have it. */
static bool take_selector(target_search *s, vlk_value path, const vlk__patch_selector *selector,
                          bool is_target)
{
    vlk__patcher *p = s->p;
    vlk_value first = reached_values(s)[0];
    if (selector->plain.kind == VLK_SELECTOR_ALL ||
        (selector->plain.kind == VLK_SELECTOR_FILTER && p->step.selects_all)) {
        if (!vlk__narrow_selection(&s->reached, &selector->plain))
            return vlk__patcher_lacks_memory(p);
        return s->reached.count > 0 || refuse_missing(p, path, first, selector);
    }
    size_t kept = 0;
    for (size_t i = 0; i < s->reached.count; i++) {
        vlk_value container = reached_values(s)[i];
        vlk__found found = find_named_child(p, container, selector);
        if (found.is_ambiguous)
            return refuse_ambiguous(p, path, container, selector);
        if (found.child.ref && is_target && takes_value_away(&p->step))
            record_selector(p, VLK_RECORD_TAKEN, container, selector, found.child);
        if (found.child.ref)
            reached_values(s)[kept++] = found.child;
    }
    s->reached.count = kept;
    s->reached.memory.size = kept * sizeof(vlk_value);
    return kept > 0 || (is_target && was_removed_already(p, first, selector)) ||
           refuse_missing(p, path, first, selector);
}

/* Leaves the Values that the path leads to in `reached`. With `last`, it stops one selector short,
 * and gives that. */
static bool follow_patch_path(target_search *s, vlk_value from, vlk_value path,
                              vlk__patch_selector *last)
{
    if (!vlk__select(from, VLK_LITERAL(""), &s->reached, NULL))
        return vlk__patcher_lacks_memory(s->p);
    bool is_main = path.ref == s->p->step.path.ref;
    for (vlk__path_reader reader = vlk__read_path(vlk_get_text(path)); reader.at < reader.end;) {
        vlk__patch_selector selector = vlk__next_patch_selector(&reader);
        bool is_last = reader.at == reader.end;
        if (is_last && last)
            *last = selector;
        else if (!take_selector(s, path, &selector, is_last && is_main))
            return false;
    }
    return true;
}

static bool follow_to_one(target_search *s, vlk_value from, vlk_value path, vlk_value *found)
{
    if (!follow_patch_path(s, from, path, NULL))
        return false;
    *found = reached_values(s)[0];
    return s->reached.count == 1 ||
           vlk__fail_in_patch(s->p->error, VLK_ERROR_CONFLICT, path, (vlk_value){NULL, 0}, NULL,
                              "this path must lead to one value, and leads to %lu",
                              (unsigned long)s->reached.count);
}

static bool find_start_of_paths(target_search *s, vlk_value *from)
{
    vlk_value label = s->p->step.at[VLK_PATCH_IN];
    const vlk__map_entry *entry = vlk__map_find(&s->labels, 0, vlk_get_text(label));
    *from = label.ref && entry ? (vlk_value){s->p->doc, entry->value.number} : s->p->top;
    return !label.ref || entry ||
           vlk__fail_in_patch(s->p->error, VLK_ERROR_CONTENT, label, (vlk_value){NULL, 0}, NULL,
                              "no step above has :Find: with :As: \"%s\"",
                              vlk__snippet(vlk_get_text(label)).string);
}

/* ---- Steps ---- */

/* The order of Pairs means little, so in an object a neighbour that is gone is no error. */
static bool find_anchor(vlk__patcher *p, vlk__patch_target *target)
{
    vlk_value path = p->step.anchor;
    if (!path.ref)
        return true;
    vlk__path_reader reader = vlk__read_path(vlk_get_text(path));
    vlk__patch_selector selector = vlk__next_patch_selector(&reader);
    vlk__found found = find_named_child(p, target->container, &selector);
    target->anchor = found.child;
    if (found.is_ambiguous)
        return refuse_ambiguous(p, path, target->container, &selector);
    bool is_optional = p->step.action == VLK_PATCH_ADD &&
                       vlk_form_of(target->container) != VLK_VALUE_ARRAY &&
                       vlk__is_key_selector(&selector.plain);
    return found.child.ref || is_optional || refuse_missing(p, path, target->container, &selector);
}

static bool check_old_value(vlk__patcher *p, vlk_value value)
{
    vlk_value was = p->step.at[VLK_PATCH_WAS];
    if (!was.ref || vlk_equal(value, was))
        return true;
    if (vlk_form_of(value) != VLK_TRUE_VALUE || vlk_form_of(was) != VLK_TRUE_VALUE)
        return vlk__fail_in_patch(p->error, VLK_ERROR_CONFLICT, was, value, NULL,
                                  "is not what :Was: expects");
    return vlk__fail_in_patch(
        p->error, VLK_ERROR_CONFLICT, was, value, NULL, "is %s, and not %s as :Was: expects",
        vlk__snippet(vlk_get_text(value)).string, vlk__snippet(vlk_get_text(was)).string);
}

static bool add_target(target_search *s, vlk__patch_target target)
{
    target.step = s->step;
    return find_anchor(s->p, &target) &&
           (vlk__buffer_append(&s->p->targets, &target, sizeof target) ||
            vlk__patcher_lacks_memory(s->p));
}

static bool find_places_to_add(target_search *s, vlk_value from)
{
    vlk__patcher *p = s->p;
    vlk__patch_selector last = {0};
    if (!follow_patch_path(s, from, p->step.path, &last))
        return false;
    vlk_value value = p->step.at[VLK_PATCH_VALUE];
    bool has_id = last.plain.kind == VLK_SELECTOR_FILTER;
    if (has_id && !vlk__filter_accepts(&last.plain, value.doc, vlk__current_ref(value)))
        return vlk__fail_in_patch(p->error, VLK_ERROR_CONTENT, value, (vlk_value){NULL, 0},
                                  "give it that id, or end the path in [+]",
                                  "the new element is not one that %s names",
                                  vlk__snippet(last.plain.spelling).string);
    for (size_t i = 0; i < s->reached.count; i++) {
        vlk__patch_target target = {.container = reached_values(s)[i], .key = last.plain.spelling};
        if (has_id)
            target.value = vlk__find_child(&p->finder, target.container, &last).child;
        if (!add_target(s, target))
            return false;
    }
    return true;
}

static bool find_place_to_move(target_search *s, vlk_value from)
{
    vlk__patcher *p = s->p;
    vlk__patch_target target = {0};
    vlk_value into = p->step.at[VLK_PATCH_INTO];
    if (!follow_to_one(s, from, p->step.path, &target.value) || !check_old_value(p, target.value))
        return false;
    if (!into.ref)
        target.container = vlk_parent(target.value);
    return (!into.ref || follow_to_one(s, from, into, &target.container)) && add_target(s, target);
}

static bool give_label(target_search *s, vlk_value from)
{
    vlk__patcher *p = s->p;
    vlk_value found;
    if (!follow_to_one(s, from, p->step.path, &found) || !check_old_value(p, found))
        return false;
    vlk__map_entry *entry =
        vlk__map_insert(&s->labels, &p->doc->allocator, 0, vlk_get_text(p->step.at[VLK_PATCH_AS]));
    if (entry)
        entry->value.number = found.ref;
    return entry || vlk__patcher_lacks_memory(p);
}

static bool find_targets_of_step(target_search *s)
{
    vlk__patcher *p = s->p;
    vlk_value from;
    if (!vlk__read_patch_step(vlk_at(p->steps, s->step), &p->step, p->error) ||
        !find_start_of_paths(s, &from))
        return false;
    if (p->step.action == VLK_PATCH_ADD)
        return find_places_to_add(s, from);
    if (p->step.action == VLK_PATCH_MOVE)
        return find_place_to_move(s, from);
    if (p->step.action == VLK_PATCH_FIND)
        return give_label(s, from);
    bool done = follow_patch_path(s, from, p->step.path, NULL);
    for (size_t i = 0; done && i < s->reached.count; i++)
        done = check_old_value(p, reached_values(s)[i]) &&
               add_target(s, (vlk__patch_target){.value = reached_values(s)[i]});
    return done;
}

bool vlk__find_targets(vlk__patcher *p)
{
    target_search s = {.p = p};
    bool done = true;
    for (; done && !p->finder.failed && s.step < vlk_size(p->steps); s.step++)
        done = find_targets_of_step(&s);
    vlk__map_free(&s.labels, &p->doc->allocator);
    vlk_selection_free(&s.reached);
    return p->finder.failed ? vlk__patcher_lacks_memory(p) : done;
}

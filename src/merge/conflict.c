/* Marking a conflict in the output, and logging why it is one. */
#include "base/message.h"
#include "merge/merger.h"
#include "tree/path.h"

static const char *reason_for_conflict(const vlk__merged_item *item, vlk__dispute dispute)
{
    bool is_ours = item->in[VLK_OURS].subtree.digest != NULL;
    switch (dispute) {
    case VLK_DISPUTE_ADDED:
        return "added by both sides, differently";
    case VLK_DISPUTE_REMOVED:
        return is_ours ? "changed by us and removed by them" : "removed by us and changed by them";
    case VLK_DISPUTE_PLACE:
        return is_ours ? "here in our order, which clashes with theirs"
                       : "here in their order, which clashes with ours";
    case VLK_DISPUTE_COMMENT:
        return "both sides changed its comments";
    case VLK_DISPUTE_UNCERTAIN:
        return "may or may not be the one that the other side changed";
    case VLK_DISPUTE_REPLACED:
        return "renamed or replaced by both sides, differently";
    case VLK_DISPUTE_SAME_ID:
        return "has an id or key that the other side gave to something else";
    case VLK_DISPUTE_RESIZED:
        return "changed by one side while the other changed its dimensions";
    case VLK_DISPUTE_INDEXED:
        return "added to by both sides, which also added the same indices beside it";
    case VLK_DISPUTE_RETYPED:
        return is_ours ? "added by us to an object to which they gave another type"
                       : "added by them to an object to which we gave another type";
    case VLK_DISPUTE_MOVED:
        return is_ours ? "moved here by us, and elsewhere by them"
                       : "moved here by them, and elsewhere by us";
    case VLK_DISPUTE_MOVED_AND_REMOVED:
        return is_ours ? "moved here by us and removed by them"
                       : "removed by us and moved here by them";
    case VLK_DISPUTE_NONE:
    case VLK_DISPUTE_CHANGED:
        break;
    }
    return "changed by both sides";
}

vlk__choice vlk__favoured_side(const vlk__merger *m)
{
    if (m->conflict_style == VLK_CONFLICTS_TAKE_OURS)
        return VLK_CHOOSE_OURS;
    return m->conflict_style == VLK_CONFLICTS_TAKE_THEIRS ? VLK_CHOOSE_THEIRS : VLK_CHOOSE_NEITHER;
}

VLK_NOINLINE int vlk__open_conflict(vlk__merger *m, const vlk__merged_item *item,
                                    vlk__dispute dispute)
{
    size_t offset = vlk__emit_marker(&m->out, VLK_OURS);
    if (m->out.failure || m->c.scratch.failed)
        return VLK_OURS;
    for (; m->conflict.offset < offset; m->conflict.offset++)
        m->conflict.line += m->out.text->data[m->conflict.offset] == '\n';
    if (m->conflicts++ == 0)
        m->first_conflict = m->conflict;
    /* A path takes time to work out, and a log without a callback only counts. */
    if (m->log && !m->log->callback) {
        m->log->count++;
        return VLK_OURS;
    }
    vlk__subtree subject =
        item->in[item->in[VLK_OURS].subtree.digest ? VLK_OURS : VLK_THEIRS].subtree;
    char path[VLK_PATH_ROOM];
    vlk_finding finding = vlk__finding_at(
        vlk__subtree_value(subject.digest ? subject : m->roots[VLK_OURS]), false, path);
    finding.code = VLK_ERROR_CONFLICT;
    finding.rule = "conflict";
    finding.file = m->name;
    finding.position = m->conflict;
    finding.reason = reason_for_conflict(item, dispute);
    vlk__log(m->log, &finding);
    return VLK_OURS;
}

int vlk__next_in_conflict(vlk__merger *m, int version)
{
    int next = version == VLK_THEIRS ? VLK_VERSIONS : VLK_THEIRS;
    if (version == VLK_OURS && m->conflict_style == VLK_CONFLICTS_DIFF3)
        next = VLK_ANCESTOR;
    vlk__emit_marker(&m->out, next);
    return next;
}

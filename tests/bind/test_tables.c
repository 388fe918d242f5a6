/* Mistakes in tables that the compiler cannot see. */
#include "rig.h"

TestSuite(tables, .init = rig_start, .fini = rig_stop);

/* clang-format off */
#define SAME_KEY(F) F(int, a, "A") F(int, b, "B", VLK_WAS("A"))
VLK_STRUCT(SameKey, SAME_KEY);
#define HIDES_BASE(F) F(Spot, spot, VLK_BASE) F(int, x, "X")
VLK_STRUCT(HidesBase, HIDES_BASE);
#define LATE_BASE(F) F(int, a, "A") F(Spot, spot, VLK_BASE)
VLK_STRUCT(LateBase, LATE_BASE);
#define BAD_DEFAULT(F) F(int, a, "A", VLK_DEFAULT("1.5"))
VLK_STRUCT(BadDefault, BAD_DEFAULT);
#define TORN_DEFAULT(F) F(vlk_string, a, "A", VLK_DEFAULT("word"))
VLK_STRUCT(TornDefault, TORN_DEFAULT);
#define FAR_DEFAULT(F) F(int, a, "A", VLK_DEFAULT("9"), VLK_RANGE(0, 1))
VLK_STRUCT(FarDefault, FAR_DEFAULT);
#define RANGED_TEXT(F) F(vlk_string, a, "A", VLK_RANGE(0, 1))
VLK_STRUCT(RangedText, RANGED_TEXT);
#define EMPTY_RANGE(F) F(int, a, "A", VLK_RANGE(1, 0))
VLK_STRUCT(EmptyRange, EMPTY_RANGE);
#define BEYOND_TYPE(F) F(uint8_t, a, "A", VLK_RANGE(256, 300))
VLK_STRUCT(BeyondType, BEYOND_TYPE);
#define TWO_IDS(F) F(int, a, "A", VLK_ID) F(int, b, "B", VLK_ID)
VLK_STRUCT(TwoIds, TWO_IDS);
#define FLOAT_ID(F) F(float, a, "A", VLK_ID)
VLK_STRUCT(FloatId, FLOAT_ID);
VLK_FORWARD(Endless);
VLK_LIST(EndlessList, Endless);
#define ENDLESS(F) F(EndlessList, more, "More", VLK_DEFAULT("[{}]"))
VLK_DEFINE(Endless, ENDLESS);
#define SAME_NAME(N) N(FIRST, "A") N(SECOND, "A")
VLK_ENUM(SameName, SAME_NAME);
VLK_MIXED(Untagged, Spot);
VLK_LIST(HoldsBad, BadDefault);
/* clang-format on */

Test(tables, reports_a_mistake_in_a_table_apart_from_the_file)
{
    static const vlk_table unknown_kind = {.kind = VLK_TABLE_OPAQUE + 1, .name = "X", .size = 1};
    const struct {
        const vlk_table *table;
        const char *reason;
    } cases[] = {{VLK_TABLE(SameKey), "the same key"},
                 {VLK_TABLE(HidesBase), "the same key"},
                 {VLK_TABLE(LateBase), "come first"},
                 {VLK_TABLE(BadDefault), "BadDefault is wrong at field \"A\""},
                 {VLK_TABLE(TornDefault), "default:1:1"},
                 {VLK_TABLE(FarDefault), "not from 0 to 1"},
                 {VLK_TABLE(RangedText), "holds no numbers"},
                 {VLK_TABLE(EmptyRange), "range is empty"},
                 {VLK_TABLE(BeyondType), "range is empty"},
                 {VLK_TABLE(TwoIds), "one id"},
                 {VLK_TABLE(FloatId), "an id must be"},
                 {VLK_TABLE(Endless), "without end"},
                 {VLK_TABLE(SameName), "used twice"},
                 {VLK_TABLE(Untagged), "no vlk_tag"},
                 {VLK_TABLE(HoldsBad), "BadDefault"},
                 {&unknown_kind, "does not know"}};
    /* Twice, as a table that was refused must not be remembered as checked. */
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        uint64_t object[8] = {0};
        cr_expect(!vlk_bind_load(rig.binder, cases[i / 2].table, object, rig_read("5"), &rig.log));
        expect_text(rig.rules, "0:0 bad-table");
        expect_message(cases[i / 2].reason);
        cr_expect_eq(rig.code, VLK_ERROR_ARGUMENT);
    }
    must_load(FULL_TEXT);
}

Test(tables, registers_a_name_once)
{
    static const vlk_table other_spot = {.kind = VLK_TABLE_CHARS, .name = "Spot", .size = 3};
    cr_expect(vlk_bind_register(rig.binder, VLK_TABLE(Spot), &rig.log));
    cr_expect(!vlk_bind_register(rig.binder, &other_spot, &rig.log));
    expect_text(rig.rules, "0:0 bad-table");
}

Test(tables, refuses_a_changed_table_under_a_known_name)
{
    const vlk_note seven[] = {VLK_DEFAULT("7"), {0}};
    for (int change = 0; change < 5; change++) {
        vlk_table copy = *VLK_TABLE(Spot);
        vlk_field fields[] = {copy.fields[0], copy.fields[1]};
        copy.fields = fields;
        fields[0].key = change == 1 ? "Z" : fields[0].key;
        fields[0].type = change == 2 ? vlk_table_of_float : fields[0].type;
        fields[0].notes = change == 3 ? seven : fields[0].notes;
        if (change == 4)
            SWAP(size_t, fields[0].offset, fields[1].offset);
        vlk_log log = {0};
        vlk_binder *binder = vlk_binder_new(NULL);
        cr_assert(vlk_bind_register(binder, VLK_TABLE(Spot), &log));
        cr_expect_eq(vlk_bind_register(binder, &copy, &log), change == 0, "change %d", change);
        vlk_binder_free(binder);
    }
}

Test(tables, refuses_a_table_that_changed_at_its_address)
{
    vlk_table table = *VLK_TABLE(Spot);
    vlk_field fields[] = {table.fields[0], table.fields[1]};
    table.fields = fields;
    vlk_binder *binder = vlk_binder_new(NULL);
    cr_assert(vlk_bind_register(binder, &table, &rig.log));
    fields[1].key = "Z";
    cr_expect(!vlk_bind_register(binder, &table, &rig.log));
    expect_text(rig.rules, "0:0 bad-table");
    vlk_binder_free(binder);
}

Test(tables, fills_raw_memory_with_the_defaults)
{
    memset(&rig.node, 0xAB, sizeof rig.node);
    cr_assert(vlk_bind_init(rig.binder, VLK_TABLE(Node), &rig.node, &rig.log));
    cr_expect(rig.node.frames == 3 && rig.node.home.y == 9 && !rig.node.id);
    expect_text(rig.node.name, "nobody");
}

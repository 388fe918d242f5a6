/* Choosing the branch of a union. */
#include "validation.h"

static const char tagged[] =
    ROOT("{:$tag: 'Type' :$cases: {:Sphere: {:Radius: 'float'} :Box: {:Size: 'float[3]'} "
         ":Ball: {:$deprecated: 'use Sphere'}}}");

static const char keyed[] =
    TYPED("'Sphere | Box | null'", ":Sphere: {:Name?: 'string' :Radius: 'float'} "
                                   ":Box: {:Name?: 'string' :Size: 'float[3]'}");

Test(unions, a_tag_chooses_the_case_wherever_it_stands)
{
    expect_findings(tagged, "{:Type: 'Sphere' :Radius: 1}", "");
    expect_findings(tagged, "{:Size: [1, 1, 1] :Type: 'Box'}", "");
    expect_findings(tagged, "{:Type: 'Box' :Radius: 1}", "1:1 missing-key, 1:15 unknown-key");
    expect_findings(tagged, "{:Type: 'Ball'}", "1:1 deprecated");
}

Test(unions, a_misspelled_tag_is_checked_as_the_nearest_case)
{
    expect_messages(
        tagged, "{:Type: 'Sphear' :Radius: 1}",
        "d:1:9: error: {}{Type} is \"Sphear\", but must be \"Sphere\", \"Box\" or \"Ball\" "
        "(did you mean \"Sphere\"?)");
    expect_findings(tagged, "{:Radius: 'x' :Type: 'Sphre'}", "1:11 wrong-type, 1:22 unknown-value");
    expect_findings(tagged, "{:Type: 'Torus' :Hole: 1}", "1:9 unknown-value");
    expect_findings(tagged, "{:Type: []}", "1:9 unknown-value");
}

Test(unions, a_missing_tag_is_guessed_from_the_keys)
{
    expect_messages(tagged, "{:Size: [1, 1, 1]}",
                    "d:1:1: error: {} is missing the key :Type: (add it, with \"Box\")");
    expect_findings(tagged, "{}", "1:1 missing-key");
    expect_findings(tagged, "{:Tpye: 'Box' :Size: [1, 1, 1]}", "1:1 missing-key");
}

Test(unions, a_key_chooses_the_record)
{
    expect_findings(keyed, "{:Name: 'a' :Radius: 1}", "");
    expect_findings(keyed, "null", "");
    expect_findings(keyed, "{:Size: [1, 1]}", "1:9 wrong-count");
    expect_findings(keyed, "{:Radius: 1 :Size: [1, 1, 1]}", "1:13 unknown-key");
}

Test(unions, only_the_closest_record_is_reported)
{
    expect_messages(keyed, "{:Name: 'a' :Sizes: [1, 1, 1]}",
                    "d:1:13: error: {}{Sizes} is not a key of Box (did you mean :Size:?)");
    expect_messages(keyed, "{}",
                    "d:1:1: error: {} has no key that says what it is "
                    "(add one of the keys Radius or Size)");
}

Test(unions, one_record_may_go_without_a_key_of_its_own)
{
    const char *schema = ROOT("{:$either: [{:Name: 'string'}, {:Name: 'string' :Radius: 'int'}]}");
    expect_findings(schema, "{:Name: 'a'}", "");
    expect_findings(schema, "{:Name: 'a' :Radius: 1}", "");
    expect_findings(schema, "{:Name: 'a' :Radios: 1}", "1:13 unknown-key");
}

Test(unions, the_form_chooses_the_branch)
{
    const char *schema = TYPED("'float(0..1) | float[3] | Rgb | enum(red)'", ":Rgb: {:R: 'float'}");
    expect_findings(schema, "0.5", "");
    expect_findings(schema, "'red'", "");
    expect_findings(schema, "[1, 1, 'x']", "1:8 wrong-type");
    expect_findings(schema, "{}", "1:1 missing-key");
    expect_findings(schema, "'rde'", "1:1 unknown-value");
    expect_findings(ROOT("'int(0..9) | null'"), "10", "1:1 out-of-range");
    expect_messages(ROOT("'int | null'"), "[]",
                    "d:1:1: error: {} is a list, but must be a whole number, or null "
                    "(write a whole number, or null)");
}

Test(unions, a_number_out_of_range_is_closer_than_an_enum)
{
    expect_findings(ROOT("'float(0..1) | enum(auto)'"), "2", "1:1 out-of-range");
}

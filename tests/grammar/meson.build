test_areas += {'grammar': {'sources': files('ebnf_read.c', 'ebnf_run.c', 'test_grammar.c')}}

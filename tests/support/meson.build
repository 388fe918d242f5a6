# Linked into every area's program.
test_support_sources = files('sanitizers.c')

test_areas += {'support': {'sources': files('test_allocator.c')}}

# For the areas that include documents.h.
test_document_sources = files('documents.c')

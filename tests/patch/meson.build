test_areas += {
  'patch': {
    'sources': files('test_apply.c', 'test_layers.c', 'test_make.c', 'test_properties.c')
    + test_document_sources,
  },
}

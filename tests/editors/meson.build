# The language server, through its real standard input and output. `./dev editors` runs the other
# tests in this folder, which need Neovim, Node.js and tree-sitter.
test_areas += {
  'lsp': {
    'sources': files(
      '../../src/tools/lsp/uri.c',
      '../tools/shell.c',
      'client.c',
      'test_assistance.c',
      'test_documents.c',
      'test_projects.c',
      'test_protocol.c',
    ),
    'dependencies': [tool_dep],
    'depends': [vlk],
  },
}

# Hooks for https://pre-commit.com. They run the tools that are installed on the PATH.
- id: vlkcheck
  name: vlkcheck
  description: Reports every error in Valkor files
  entry: vlkcheck --force-exclude
  language: system
  files: '(?i)\.(vlk|lyr)$'
  require_serial: true
- id: vlkfmt
  name: vlkfmt
  description: Formats Valkor files in place
  entry: vlkfmt --write --force-exclude
  language: system
  files: '(?i)\.(vlk|lyr)$'
  require_serial: true

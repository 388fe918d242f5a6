"""vlksheet: records to a spreadsheet and back. `command` is the place to start."""

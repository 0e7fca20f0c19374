"""Reading files, and the bundled data sets. Nothing here draws."""

"""The subcommands of the command line. Only `export` loads Qt, and only when it runs."""

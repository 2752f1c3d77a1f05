"""Builds what each screen shows of Dune."""

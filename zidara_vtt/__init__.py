"""Zidara VTT, a virtual tabletop for playing in person.

The command line, its actions and the campaign file are the public interface. Every Python module here
is internal and may change between releases.
"""

__version__ = "0.1.0"

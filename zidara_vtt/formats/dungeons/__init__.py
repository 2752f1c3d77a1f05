"""Generated dungeons, which arrive as drawn maps that the GM can edit."""

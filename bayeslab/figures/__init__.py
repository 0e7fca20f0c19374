"""The one style, the pen that draws moving marks, and the live-figure mechanism."""

"""Projections as terminal lines, Markdown, HTML, SVG and CSV."""

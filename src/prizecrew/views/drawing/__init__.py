"""One way to draw, for sheets and charts alike: `shapes`, written as SVG, as PDF, and from the PDF as PNG."""

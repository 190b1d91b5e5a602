"""SVG as editors export it, made safe and plain enough for resvg to draw as a browser would."""

"""Speed beside each peer, in one run. See docs/speed.md."""


def table(title, header, rows):
    """Print a Markdown table."""
    print(f"\n### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print(
            "| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row) + " |"
        )


def verdict(target, measured, met):
    print(f"{'met   ' if met else 'MISSED'} {target}: {measured}", flush=True)

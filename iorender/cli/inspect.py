"""The command that shows what iorender makes of a logo."""

from pathlib import Path

import click

from iorender.cli import COMMANDS
from iorender.cli.console import echo, print_json
from iorender.cli.flags import Request, rendering_command
from iorender.core.errors import InputError


def _inspect(logo: str | None, request: Request) -> None:
    from iorender.deliver.inspection import OVERRIDES, inspect_logo

    settings = request.settings | ({} if logo is None else {"logo": logo})
    prints_brand, outputs = settings.pop("print_brand"), settings.get("output", ())
    if prints_brand and request.as_json:
        raise InputError("--print-brand and --json both print; give one")
    if outputs and (isinstance(outputs, str) or len(outputs) > 1 or not outputs[0].lower().endswith(".png")):
        raise InputError("the sheet is one PNG; give -o sheet.png")
    inspection = inspect_logo(settings, request.problems)
    for notice in () if request.quiet else dict.fromkeys([*inspection.job.notices, *inspection.logo.notices]):
        echo(f"note: {notice}", err=True)
    if outputs:
        from iorender.deliver.inspection_sheet import write_inspection_sheet

        write_inspection_sheet(inspection, Path(outputs[0]))
    if prints_brand:
        click.echo(inspection.brand_file(), nl=False)
    elif request.as_json:
        print_json(inspection.summary())
    elif not (outputs and request.quiet):
        echo(inspection.logo.name)
        for key, finding in inspection.findings().items():
            listed = f" All: {', '.join(map(str, inspection.colours))}." * (key == "colors")
            echo(f"  {key:<8}{finding}{listed}\n  {'':<8}{OVERRIDES[key]}")


inspect = rendering_command(
    "inspect",
    _inspect,
    COMMANDS["inspect"][1],
    ["inspect acme.svg -o sheet.png", "inspect acme.svg --print-brand > _brand.yml", "inspect --brand _brand.yml"],
    argument="[LOGO]",
    keys=("brand", "pieces", "logo_on_dark", "icon", "colors", "logo_color", "outline", "font"),
    output_help="Also draw it all on one PNG sheet.",
)
inspect.params.append(click.Option(["--print-brand"], is_flag=True, help="Print a _brand.yml to start from."))

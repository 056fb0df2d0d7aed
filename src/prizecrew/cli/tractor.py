import typer

app = typer.Typer(no_args_is_help=True, help="Tractor beams in Future Perfect.")

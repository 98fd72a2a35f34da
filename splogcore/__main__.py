from splogcore.cli import main

main(prog_name="splog")

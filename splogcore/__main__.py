from splogcore.cli import main

main()

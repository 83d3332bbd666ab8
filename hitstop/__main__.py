from hitstop.cli import main

main()

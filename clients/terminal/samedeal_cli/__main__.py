from samedeal_cli.main import main

main()

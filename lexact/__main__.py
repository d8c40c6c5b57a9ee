from lexact.cli.app import main

main()

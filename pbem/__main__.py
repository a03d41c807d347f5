from pbem.cli import main

main(prog_name="pbem")

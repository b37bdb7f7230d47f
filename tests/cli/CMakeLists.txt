mg_tests(mg_cli)
